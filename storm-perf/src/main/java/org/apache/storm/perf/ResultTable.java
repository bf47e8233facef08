package org.apache.storm.perf;

import java.util.Formatter;
import java.util.Locale;
import java.util.Map;
import org.apache.storm.perf.topology.LatencyTrial;
import org.apache.storm.perf.topology.Policy;
import org.apache.storm.perf.topology.Shape;
import org.apache.storm.perf.topology.Tally;

/** The text that compares policies in one scenario. */
final class ResultTable {
    private ResultTable() {}

    static String format(LatencyTrial trial, Map<Policy, Tally> results) {
        Formatter text = new Formatter(Locale.ROOT);
        Shape shape = trial.shape();
        text.format(
                "%n%s: %d spouts, %d tasks of %s ms, %d workers, %.0f tuples a second for %d s%n%n",
                trial.scenario(),
                shape.spouts(),
                shape.tasks(),
                shape.serviceMicros() / 1000.0,
                shape.workers(),
                trial.rate(),
                trial.seconds());
        text.format(
                "%-15s %9s %9s %9s %9s %11s %6s %7s%n",
                "policy", "p50 ms", "p99 ms", "p99.9 ms", "tuples", "unfinished", "lost", "failed");
        results.forEach((policy, tally) -> text.format(
                "%-15s %9.1f %9.1f %9.1f %9d %11d %6d %7d%n",
                policy,
                tally.millisAt(50),
                tally.millisAt(99),
                tally.millisAt(99.9),
                tally.get(Tally.OFFERED),
                tally.get(Tally.UNFINISHED),
                tally.lost(),
                tally.get(Tally.FAILED)));
        text.format("%n");

        Tally ours = results.get(Policy.JITTER_AWARE);
        results.forEach((policy, tally) -> {
            if (ours != null && policy != Policy.JITTER_AWARE && ours.millisAt(99) > 0) {
                double ratio = tally.millisAt(99) / ours.millisAt(99);
                text.format("p99 with %s is %.1f times that with jitter-aware.%n", policy, ratio);
            }
        });
        if (results.values().stream().anyMatch(tally -> tally.get(Tally.UNFINISHED) > 0)) {
            text.format(
                    "Where tuples were unfinished the queues were still growing, and the figures are lower bounds.%n");
        }
        long clockError = results.values().stream()
                .mapToLong(tally -> tally.get(Tally.CLOCK_ERROR))
                .max()
                .orElse(0);
        if (clockError > 0) {
            text.format("The hosts' clocks were matched to within %.2f ms.%n", clockError / 1e6);
        }
        return text.toString();
    }
}
