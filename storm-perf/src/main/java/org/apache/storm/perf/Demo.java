package org.apache.storm.perf;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.storm.cli.Installation;
import org.apache.storm.cli.LoopbackCluster;
import org.apache.storm.perf.topology.LatencyTrial;
import org.apache.storm.perf.topology.Policy;
import org.apache.storm.thrift.TException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code storm demo}. */
@Command(
        name = "storm demo",
        sortOptions = false,
        description = "Compares shuffle, round robin and jitter-aware on a temporary cluster on loopback.")
public final class Demo implements Callable<Integer> {
    @Mixin
    private Comparison comparison;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    public static void main(String[] args) {
        Programs.run(new Demo(), args);
    }

    @Override
    public Integer call() throws IOException, TException {
        List<LatencyTrial> trials = comparison.trials(List.of(Policy.SHUFFLE, Policy.ROUND_ROBIN, Policy.JITTER_AWARE));
        Progress progress = new Progress("cluster");
        progress.show("starting ZooKeeper, Nimbus and a supervisor");
        int slots = trials.get(0).shape().workers();
        try (LoopbackCluster cluster =
                LoopbackCluster.start(Installation.current().home(), slots, Map.of())) {
            progress.finish(
                    "up on loopback; its logs are in " + cluster.folder().resolve("logs") + " until the end");
            return comparison.run(trials);
        }
    }
}
