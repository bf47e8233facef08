package org.apache.storm.cli;

/** The long-running programs of a cluster. */
public enum Daemon {
    DEV_ZOOKEEPER("dev-zookeeper", "command.DevZookeeper", "Runs an empty ZooKeeper on loopback, for development."),
    PACEMAKER("pacemaker", "pacemaker.Pacemaker", "Runs the daemon that keeps heartbeats in place of ZooKeeper."),
    NIMBUS("nimbus", "daemon.nimbus.Nimbus", "Runs the master daemon."),
    SUPERVISOR("supervisor", "daemon.supervisor.Supervisor", "Runs the daemon that starts this node's workers."),
    DRPC("drpc", "daemon.drpc.DrpcDaemon", "Runs the distributed RPC daemon, over Thrift."),
    UI("ui", "jitter.web.WebUi", "Serves a read-only page about the cluster, and /metrics for Prometheus.");

    /** Names its command, its log file and its {@code childopts} setting. */
    public final String label;

    public final String mainClass;

    final String description;

    Daemon(String label, String mainClass, String description) {
        this.label = label;
        this.mainClass = "org.apache.storm." + mainClass;
        this.description = description;
    }
}
