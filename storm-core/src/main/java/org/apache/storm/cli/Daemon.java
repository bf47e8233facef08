package org.apache.storm.cli;

/** The long-running programs of a cluster. */
public enum Daemon {
    DEV_ZOOKEEPER("dev-zookeeper", "org.apache.storm.command.DevZookeeper"),
    PACEMAKER("pacemaker", "org.apache.storm.pacemaker.Pacemaker"),
    NIMBUS("nimbus", "org.apache.storm.daemon.nimbus.Nimbus"),
    SUPERVISOR("supervisor", "org.apache.storm.daemon.supervisor.Supervisor");

    /** Names its command, its log file and its {@code childopts} setting. */
    final String label;

    final String mainClass;

    Daemon(String label, String mainClass) {
        this.label = label;
        this.mainClass = mainClass;
    }
}
