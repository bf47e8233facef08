package org.apache.storm.nimbus;

import java.util.Set;
import java.util.TreeSet;
import org.apache.storm.cluster.IStormClusterState;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A Nimbus declines to lead until it has copied every dependency, which is right only if there is one to copy. */
final class LostBlobs {
    private static final Logger LOG = LoggerFactory.getLogger(LostBlobs.class);

    private LostBlobs() {}

    /** Removes from {@code needed} the keys that are neither here nor announced in ZooKeeper. */
    static void ignore(Set<String> needed, Set<String> local, IStormClusterState state) {
        Set<String> lost = new TreeSet<>(needed);
        lost.removeAll(local);
        if (!lost.isEmpty()) {
            state.activeKeys().forEach(lost::remove);
        }
        if (needed.removeAll(lost)) {
            LOG.error("No Nimbus has the dependencies {}. Submit the topologies that list them again.", lost);
        }
    }
}
