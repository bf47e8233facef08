package org.apache.storm.it;

import org.apache.storm.Config;
import org.apache.storm.DaemonConfig;
import org.apache.storm.LocalCluster;

/** LocalClusters that start and stop quickly. */
final class LocalClusters {
    /** Below the ports that the system hands out. */
    private static final int FIRST_SLOT = 26_700;

    private LocalClusters() {}

    static LocalCluster start(boolean overNetty) throws Exception {
        return new LocalCluster.Builder()
                .withDaemonConf(Config.STORM_LOCAL_MODE_ZMQ, overNetty)
                .withDaemonConf(Config.TOPOLOGY_ENABLE_MESSAGE_TIMEOUTS, true)
                .withDaemonConf(Config.SUPERVISOR_WORKER_SHUTDOWN_SLEEP_SECS, 1)
                .withDaemonConf(DaemonConfig.SUPERVISOR_MONITOR_FREQUENCY_SECS, 1)
                .withSupervisors(1)
                .withSupervisorSlotPortMin(FIRST_SLOT)
                .build();
    }
}
