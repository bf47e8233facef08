package org.apache.storm.cluster;

import java.util.EnumSet;
import java.util.Set;
import org.apache.storm.shade.com.google.common.base.Throwables;
import org.apache.storm.shade.org.apache.zookeeper.KeeperException;
import org.apache.storm.shade.org.apache.zookeeper.KeeperException.Code;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Lets a recurring task miss its turn while ZooKeeper is away. Any exception on Storm's timers ends the process. */
public final class ZooKeeperOutage {
    private static final Logger LOG = LoggerFactory.getLogger(ZooKeeperOutage.class);

    /** A create that is retried after a lost answer finds its own node. */
    private static final Set<Code> PASSING = EnumSet.of(
            Code.CONNECTIONLOSS,
            Code.SESSIONEXPIRED,
            Code.SESSIONMOVED,
            Code.OPERATIONTIMEOUT,
            Code.REQUESTTIMEOUT,
            Code.NODEEXISTS);

    private ZooKeeperOutage() {}

    /** Every other failure, such as a refused credential, is thrown as before. */
    public static void survive(String purpose, Runnable task) {
        try {
            task.run();
        } catch (RuntimeException e) {
            if (Throwables.getCausalChain(e).stream()
                    .noneMatch(cause -> cause instanceof KeeperException k && PASSING.contains(k.code()))) {
                throw e;
            }
            LOG.warn("Cannot reach ZooKeeper to {}, and will try again: {}", purpose, e.getMessage());
        }
    }
}
