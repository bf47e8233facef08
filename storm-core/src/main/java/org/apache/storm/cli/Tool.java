package org.apache.storm.cli;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The commands that are one class in {@code org.apache.storm.command}, which reads its own arguments. */
enum Tool {
    LIST("ListTopologies", 0, "", "Lists the topologies that are running."),
    KILL("KillTopology", 1, "TOPOLOGY... [-w SECONDS] [-i]", "Stops topologies."),
    ACTIVATE("Activate", 1, "TOPOLOGY", "Lets a topology's spouts emit again."),
    DEACTIVATE("Deactivate", 1, "TOPOLOGY", "Pauses a topology's spouts."),
    REBALANCE(
            "Rebalance",
            1,
            "TOPOLOGY [-w SECONDS] [-n WORKERS] [-e COMPONENT=EXECUTORS]... [-r RESOURCES-JSON] [-t SETTINGS-JSON]",
            "Places a topology's executors anew."),
    GET_ERRORS("GetErrors", 1, "TOPOLOGY", "Prints each component's last error, as JSON."),
    MONITOR(
            "Monitor",
            1,
            "TOPOLOGY [-m COMPONENT] [-s STREAM] [-i SECONDS] [-w emitted|transferred]",
            "Prints a component's throughput until it is interrupted."),
    JITTER("Jitter", 0, "[TOPOLOGY] [--watch] [--json]", "Shows which tasks are in trouble, and their shares."),
    SET_LOG_LEVEL(
            "SetLogLevel",
            1,
            "TOPOLOGY [-l LOGGER=LEVEL[:SECONDS]]... [-r LOGGER]...",
            "Sets or resets log levels in a topology's workers."),
    UPLOAD_CREDENTIALS(
            "UploadCredentials",
            1,
            "TOPOLOGY [-f PROPERTIES-FILE] [-u OWNER] [-e] [KEY VALUE]...",
            "Gives a topology new credentials."),
    BLOBSTORE(
            "Blobstore",
            1,
            "list [KEY...] | cat KEY [-f FILE] | create KEY [-f FILE] [-a ACL] [-r REPLICAS] | update KEY [-f FILE]"
                    + " | delete KEY... | set-acl KEY -s ACL | replication --read KEY"
                    + " | replication --update KEY -r REPLICAS",
            "Manages the files that Nimbus keeps for topologies."),
    ADMIN("AdminCommands", 1, "COMMAND [ARGUMENT...]", "Inspects or repairs a cluster: see storm admin help."),
    HEARTBEATS("Heartbeats", 2, "list PATH | get PATH", "Reads workers' heartbeats, under /workerbeats."),
    NODE_HEALTH_CHECK("HealthCheck", 0, "", "Runs this node's health check scripts."),
    KILL_WORKERS("KillWorkers", 0, "", "Stops this node's workers. Stop its supervisor first."),
    DRPC_CLIENT("BasicDrpcClient", 2, "-f FUNCTION ARGUMENT... | FUNCTION ARGUMENT...", "Sends DRPC requests."),
    UPGRADE_STATUS("UpgradeStatus", 0, "[--rollback]", "Lists the version of every node, and what to do next.");

    final String mainClass;
    final String description;
    private final int minArguments;
    private final String synopsis;

    Tool(String className, int minArguments, String synopsis, String description) {
        this.mainClass = "org.apache.storm.command." + className;
        this.minArguments = minArguments;
        this.synopsis = synopsis;
        this.description = description;
    }

    /** Stock spells two of them with underscores. */
    String label() {
        String name = name().toLowerCase(Locale.ROOT);
        return this == SET_LOG_LEVEL || this == KILL_WORKERS ? name : name.replace('_', '-');
    }

    String usage() {
        return ("storm " + label() + " " + synopsis).strip();
    }

    /** Refuses at once what the class would take for success, or retry for minutes. */
    void check(List<String> arguments, Map<String, Object> conf) {
        if (arguments.size() < minArguments
                || (this == HEARTBEATS && !arguments.get(0).matches("list|get"))) {
            throw new Refusal("usage: " + usage());
        }
        switch (this) {
            case NODE_HEALTH_CHECK, DRPC_CLIENT -> {}
            case HEARTBEATS, KILL_WORKERS -> Probes.requireZooKeeper(conf);
            case ADMIN -> {
                if (arguments.get(0).matches("remove_corrupt_topologies|creds|print_super|print_assignment")) {
                    Probes.requireZooKeeper(conf);
                }
            }
            default -> Probes.requireNimbus(conf);
        }
    }
}
