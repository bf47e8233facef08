package org.apache.storm.daemon.nimbus;

import java.util.List;
import java.util.Map;
import org.apache.storm.cluster.IStormClusterState;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A scheduling round reads topologies and assignments one after the other, and expects both or neither for an assigned
 * topology. Any exception in the round halts Nimbus.
 */
final class Departures {
    private static final Logger LOG = LoggerFactory.getLogger(Departures.class);

    private Departures() {}

    /**
     * Takes the topologies that have gone out of all the round's collections.
     *
     * @param rebalanced the one whose assignment was left unread on purpose, if any
     * @return whether the round can go on
     */
    static boolean settle(
            IStormClusterState state,
            String rebalanced,
            List<String> assigned,
            Map<String, ?> assignments,
            Map<String, ?> bases,
            Map<String, ?> details) {
        for (String id : List.copyOf(assigned)) {
            if (details.containsKey(id) && (assignments.containsKey(id) || id.equals(rebalanced))) {
                continue;
            }
            if (assignments.containsKey(id)) {
                if (state.stormBase(id, null) != null) {
                    // To leave it out would offer its workers' slots to others.
                    LOG.error("Not scheduling in this round: {} is assigned, but its blobs could not be read.", id);
                    return false;
                }
                LOG.warn("Removing the assignment of {}, which is no longer a topology.", id);
                state.removeStorm(id);
            }
            assigned.remove(id);
            assignments.remove(id);
            bases.remove(id);
            details.remove(id);
        }
        return true;
    }
}
