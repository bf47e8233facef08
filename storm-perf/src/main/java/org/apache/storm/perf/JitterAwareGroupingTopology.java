package org.apache.storm.perf;

import java.util.List;
import java.util.concurrent.Callable;
import org.apache.storm.cli.Probes;
import org.apache.storm.perf.topology.LatencyTrial;
import org.apache.storm.perf.topology.Policy;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.Utils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The benchmark for a cluster of your own; run it with {@code storm jar}. */
@Command(
        name = "JitterAwareGroupingTopology",
        sortOptions = false,
        description = "Compares the latency of groupings on your cluster: by default, jitter-aware and shuffle.")
public final class JitterAwareGroupingTopology implements Callable<Integer> {
    @Mixin
    private Comparison comparison;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    public static void main(String[] args) {
        Programs.run(new JitterAwareGroupingTopology(), args);
    }

    @Override
    public Integer call() throws TException {
        List<LatencyTrial> trials = comparison.trials(List.of(Policy.JITTER_AWARE, Policy.SHUFFLE));
        Probes.requireNimbus(Utils.readStormConfig());
        return comparison.run(trials);
    }
}
