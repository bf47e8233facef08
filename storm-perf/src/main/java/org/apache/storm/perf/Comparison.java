package org.apache.storm.perf;

import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.storm.perf.topology.LatencyTrial;
import org.apache.storm.perf.topology.Policy;
import org.apache.storm.perf.topology.Scenario;
import org.apache.storm.perf.topology.Shape;
import org.apache.storm.perf.topology.Tally;
import org.apache.storm.thrift.TException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Runs one scenario under several policies, one after the other, and prints them side by side. */
final class Comparison {
    /** Above this a single spout could not keep to its schedule, and the latencies would be its own. */
    private static final int MAX_RATE = 1_000_000;

    private static final int MAX_SECONDS = 86_400;
    private static final int MAX_COUNT = 10_000;

    @Spec
    private CommandSpec spec;

    @Option(names = "--scenario", description = "${COMPLETION-CANDIDATES} (default: ${DEFAULT-VALUE}).")
    private Scenario scenario = Scenario.STALL;

    @Option(names = "--policy", split = ",", paramLabel = "POLICY", description = "${COMPLETION-CANDIDATES}.")
    private @Nullable List<Policy> policies;

    @Option(names = "--rate", description = "Tuples a second (default: the scenario's load).")
    private @Nullable Double rate;

    @Option(names = "--duration", description = "Seconds of measuring (default: ${DEFAULT-VALUE}).")
    private int seconds = 20;

    @Option(names = "--warmup", description = "Seconds of load before that (default: ${DEFAULT-VALUE}).")
    private int warmup = 8;

    @Option(names = "--workers", description = "Default: ${DEFAULT-VALUE}.")
    private int workers = Shape.STANDARD.workers();

    @Option(names = "--spouts", description = "Default: ${DEFAULT-VALUE}.")
    private int spouts = Shape.STANDARD.spouts();

    @Option(names = "--tasks", description = "Default: ${DEFAULT-VALUE}.")
    private int tasks = Shape.STANDARD.tasks();

    @Option(names = "--service-micros", description = "A healthy task's time for a tuple (default: ${DEFAULT-VALUE}).")
    private int serviceMicros = Shape.STANDARD.serviceMicros();

    /** The trials that the options ask for. Throws for a value that is out of range. */
    List<LatencyTrial> trials(List<Policy> byDefault) {
        require("--duration", seconds, 1, MAX_SECONDS);
        require("--warmup", warmup, 1, MAX_SECONDS);
        require("--workers", workers, 1, MAX_COUNT);
        require("--spouts", spouts, 1, MAX_COUNT);
        require("--tasks", tasks, 1, MAX_COUNT);
        require("--service-micros", serviceMicros, 1, 1_000_000);
        Shape shape = new Shape(workers, spouts, tasks, 1, serviceMicros, false, 0);
        double perSecond = rate == null ? shape.rateAt(scenario.load()) : rate;
        require("--rate", perSecond, rate == null ? 0 : 1, MAX_RATE);
        if (scenario == Scenario.FREEZE && workers <= spouts) {
            throw new ParameterException(spec.commandLine(), "freeze needs more --workers than --spouts.");
        }
        return (policies == null ? byDefault : policies)
                .stream()
                        .distinct()
                        .map(policy -> new LatencyTrial(scenario, policy, shape, perSecond, warmup, seconds))
                        .toList();
    }

    /** Returns the exit status: 1 if a tuple was lost or failed. */
    int run(List<LatencyTrial> trials) throws TException {
        Map<Policy, Tally> results = new LinkedHashMap<>();
        for (LatencyTrial trial : trials) {
            Progress progress = new Progress("[" + (results.size() + 1) + "/" + trials.size() + "] " + trial.policy());
            Tally tally = TrialRunner.run(trial, progress);
            progress.finish(String.format(Locale.ROOT, "p99 %.1f ms", tally.millisAt(99)));
            results.put(trial.policy(), tally);
        }
        PrintWriter out = spec.commandLine().getOut();
        out.print(ResultTable.format(trials.get(0), results));
        out.flush();
        return results.values().stream().allMatch(tally -> tally.lost() == 0 && tally.get(Tally.FAILED) == 0) ? 0 : 1;
    }

    private void require(String option, double value, int min, int max) {
        if (!(value >= min && value <= max)) {
            throw new ParameterException(spec.commandLine(), option + " must be from " + min + " to " + max + ".");
        }
    }
}
