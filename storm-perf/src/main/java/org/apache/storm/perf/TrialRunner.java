package org.apache.storm.perf;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.cli.Refusal;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.ErrorInfo;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.SupervisorSummary;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.perf.topology.Collector;
import org.apache.storm.perf.topology.Tally;
import org.apache.storm.perf.topology.Trial;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.ObjectReader;
import org.apache.storm.utils.Utils;

/** Runs one trial on the configured cluster, through Nimbus alone, and removes its topology afterwards. */
public final class TrialRunner {
    private static final int POLL_MILLIS = 500;
    private static final Duration START_LIMIT = Duration.ofMinutes(2);

    /** Beyond the load itself: the queues drain, and a lost tuple times out. */
    private static final Duration END_LIMIT = Duration.ofMinutes(3);

    private final Trial trial;
    private final Progress progress;
    private final String name;

    private TrialRunner(Trial trial, Progress progress) {
        this.trial = trial;
        this.progress = progress;
        this.name = "perf-" + trial.label() + "-" + Long.toString(System.currentTimeMillis(), Character.MAX_RADIX);
    }

    public static Tally run(Trial trial, Progress progress) throws TException {
        return new TrialRunner(trial, progress).run(trial.settings());
    }

    private Tally run(Map<String, Object> conf) throws TException {
        try (NimbusClient client = connect();
                NimbusClient spare = connect()) {
            Nimbus.Iface nimbus = client.getClient();
            requireSlots(nimbus, ObjectReader.getInt(conf.get(Config.TOPOLOGY_WORKERS)));
            progress.show("starting the workers");
            Thread onInterrupt = new Thread(() -> killOnExit(spare));
            Runtime.getRuntime().addShutdownHook(onInterrupt);
            StormSubmitter.submitTopology(name, conf, trial.topology());
            try {
                return awaitResult(nimbus);
            } finally {
                kill(nimbus);
                Runtime.getRuntime().removeShutdownHook(onInterrupt);
                while (nimbus.getTopologySummaries().stream()
                        .anyMatch(topology -> topology.get_name().equals(name))) {
                    Utils.sleepNoSimulation(POLL_MILLIS / 5);
                }
            }
        }
    }

    private Tally awaitResult(Nimbus.Iface nimbus) throws TException {
        Instant limit = Instant.now().plus(START_LIMIT);
        Instant started = null;
        while (Instant.now().isBefore(limit)) {
            Utils.sleepNoSimulation(POLL_MILLIS);
            Map<String, List<ErrorInfo>> errors =
                    nimbus.getTopologyInfoByName(name).get_errors();
            for (ErrorInfo error :
                    errors.values().stream().flatMap(List::stream).toList()) {
                Optional<Tally> result = Collector.resultIn(error.get_error());
                if (result.isPresent()) {
                    return result.get();
                } else if (!Collector.isStart(error.get_error())) {
                    throw new Refusal("a task on " + error.get_host() + " failed: " + error.get_error());
                } else if (started == null) {
                    started = Instant.now();
                    limit = started.plusSeconds(trial.loadSeconds()).plus(END_LIMIT);
                }
            }
            if (started != null) {
                progress.showSeconds(Duration.between(started, Instant.now()).toSeconds(), trial.loadSeconds());
            }
        }
        throw new Refusal(name + (started == null ? " did not start" : " did not finish")
                + " in time. The logs of its workers, under logs/workers-artifacts, should say why.");
    }

    /** Counted by assignment: the supervisors' own figures lag by a heartbeat. */
    private static void requireSlots(Nimbus.Iface nimbus, int needed) throws TException {
        ClusterSummary cluster = nimbus.getClusterInfo();
        int free = cluster.get_supervisors().stream()
                        .mapToInt(SupervisorSummary::get_num_workers)
                        .sum()
                - cluster.get_topologies().stream()
                        .mapToInt(TopologySummary::get_num_workers)
                        .sum();
        if (free < needed) {
            throw new Refusal("the topology needs " + needed + " free worker slots, and the cluster has " + free
                    + ". Start a supervisor with `storm supervisor`, kill a topology, or pass fewer --workers.");
        }
    }

    private void kill(Nimbus.Iface nimbus) throws TException {
        KillOptions atOnce = new KillOptions();
        atOnce.set_wait_secs(0);
        nimbus.killTopologyWithOpts(name, atOnce);
    }

    /** After Ctrl-C. It has its own connection, and does not wait for a Nimbus that is gone. */
    private void killOnExit(NimbusClient client) {
        try {
            kill(client.getClient());
        } catch (TException e) {
            // Either it was never submitted, or its cluster was a temporary one and is gone too.
            progress.clear();
        }
    }

    private static NimbusClient connect() {
        return NimbusClient.Builder.withConf(Utils.readStormConfig()).build();
    }
}
