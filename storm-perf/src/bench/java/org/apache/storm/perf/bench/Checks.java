package org.apache.storm.perf.bench;

import static org.apache.storm.perf.topology.Policy.HEARTBEAT_ONLY;
import static org.apache.storm.perf.topology.Policy.JITTER_AWARE;
import static org.apache.storm.perf.topology.Policy.ROUND_ROBIN;
import static org.apache.storm.perf.topology.Policy.SHUFFLE;
import static org.apache.storm.perf.topology.Policy.STORM3_MODEL;
import static org.apache.storm.perf.topology.Policy.TUNED;
import static org.apache.storm.perf.topology.Scenario.FREEZE;
import static org.apache.storm.perf.topology.Scenario.LADDER;
import static org.apache.storm.perf.topology.Scenario.MOVING;
import static org.apache.storm.perf.topology.Scenario.OVERLOAD;
import static org.apache.storm.perf.topology.Scenario.RANDOM;
import static org.apache.storm.perf.topology.Scenario.RECOVER;
import static org.apache.storm.perf.topology.Scenario.SLOW;
import static org.apache.storm.perf.topology.Scenario.SLOW_REMOTE;
import static org.apache.storm.perf.topology.Scenario.STALL;
import static org.apache.storm.perf.topology.Scenario.STEADY;
import static org.apache.storm.perf.topology.Shape.STANDARD;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.storm.perf.topology.LatencyTrial;
import org.apache.storm.perf.topology.NoopTrial;
import org.apache.storm.perf.topology.Policy;
import org.apache.storm.perf.topology.Scenario;
import org.apache.storm.perf.topology.Shape;
import org.apache.storm.perf.topology.Trial;

/** Everything that the benchmark runs on a cluster, with its targets. */
final class Checks {
    /** At most 10 % behind round robin. */
    private static final double LEVEL = 1 / 1.1;

    /** What counts as far ahead of it. */
    private static final double AHEAD = 2;

    private final List<Check> all = new ArrayList<>();
    private final int warmup;
    private final int seconds;

    private Checks(int warmup, int seconds) {
        this.warmup = warmup;
        this.seconds = seconds;
    }

    static List<Check> all(int warmup, int seconds) {
        Checks checks = new Checks(warmup, seconds);
        checks.latency();
        checks.costs();
        checks.shapes();
        return checks.all;
    }

    private void latency() {
        // The first three are 0.9 of what the planner's rule reached when it was fed through shared memory.
        Map<Scenario, Double> targets = new TreeMap<>(
                Map.of(STEADY, 0.89, RANDOM, 1.04, LADDER, 1.41, SLOW, 3.0, MOVING, 100.0, STALL, 20.0, FREEZE, 5.0));
        targets.put(SLOW_REMOTE, AHEAD);
        targets.forEach((scenario, target) -> {
            List<Contender> peers = Stream.of(SHUFFLE, TUNED, STORM3_MODEL, ROUND_ROBIN)
                    .map(policy -> standard(scenario, policy))
                    .toList();
            String name = scenario.toString();
            all.add(new Check(Suite.LATENCY, name, Figure.P99, peers, standard(scenario, JITTER_AWARE), target));
            all.add(new Check(
                    Suite.HEARTBEAT,
                    name,
                    Figure.P99,
                    List.of(standard(scenario, ROUND_ROBIN)),
                    standard(scenario, HEARTBEAT_ONLY),
                    scenario == SLOW || scenario == SLOW_REMOTE ? 1 / 0.7 : LEVEL));
        });
        Shape crowded = new Shape(3, 12, 24, 1, 5000, false, 0);
        new TreeMap<>(Map.of(STEADY, 1.0, RANDOM, 1.1, MOVING, 100.0, STALL, 15.0))
                .forEach((scenario, target) -> pair(
                        Suite.SENDERS, scenario.toString(), Figure.P99, scenario, crowded, scenario.load(), target));
    }

    private void costs() {
        noop("no acker", 1, 0);
        noop("one acker", 1, 1);
        noop("one acker, two workers", 2, 1);
        // Both sides on our workers, which hand tuples to Netty in smaller batches than stock's.
        Contender plain =
                new Contender("round-robin", standard(STEADY, ROUND_ROBIN).trial(), false);
        all.add(new Check(
                Suite.COSTS, "control", Figure.CONTROL_CPU, List.of(plain), standard(STEADY, JITTER_AWARE), 2));
        Trial healthy = standard(Scenario.HEALTHY, ROUND_ROBIN).trial();
        List<Contender> stock = List.of(new Contender("stock", healthy, true));
        for (Figure figure : List.of(Figure.ADDED_MEDIAN, Figure.WORKER_CPU)) {
            all.add(new Check(Suite.COSTS, "healthy", figure, stock, new Contender("ours", healthy, false), 1));
        }
        pair(Suite.BOUNDS, "overload", Figure.CAPACITY, OVERLOAD, STANDARD, OVERLOAD.load(), 90);
        all.add(new Check(Suite.BOUNDS, "recover", Figure.RECOVERY, List.of(), standard(RECOVER, JITTER_AWARE), 2.5));
    }

    private void shapes() {
        // Two cores carry neither 50 µs tuples nor busy cores at the usual load.
        Shape tiny = new Shape(3, 2, 4, 1, 50, false, 0);
        pair(Suite.SHAPES, "50 µs, 4 tasks, load 0.2: steady", Figure.P99, STEADY, tiny, 0.2, LEVEL);
        pair(Suite.SHAPES, "50 µs, 4 tasks, load 0.2: moving", Figure.P99, MOVING, tiny, 0.2, AHEAD);
        Shape spinning = new Shape(3, 2, 3, 1, 5000, true, 0);
        pair(Suite.SHAPES, "CPU-bound, 3 tasks, load 0.3: steady", Figure.P99, STEADY, spinning, 0.3, LEVEL);
        pair(Suite.SHAPES, "CPU-bound, 3 tasks, load 0.3: moving", Figure.P99, MOVING, spinning, 0.3, AHEAD);
        pair(Suite.SHAPES, "load 0.9: steady", Figure.P99, STEADY, STANDARD, 0.9, LEVEL);
        pair(Suite.SHAPES, "load 0.9: stall", Figure.P99, STALL, STANDARD, 0.9, AHEAD);

        shape("500 µs", new Shape(3, 2, 9, 1, 500, false, 0), SLOW_REMOTE);
        shape("50 ms", new Shape(3, 2, 9, 1, 50_000, false, 0), SLOW_REMOTE);
        shape("500 ms, 36 tasks", new Shape(3, 2, 36, 1, 500_000, false, 0), SLOW_REMOTE);
        shape("2 tasks", new Shape(3, 2, 2, 1, 5000, false, 0), SLOW_REMOTE);
        shape("4 tasks", new Shape(3, 2, 4, 1, 5000, false, 0), SLOW_REMOTE);
        // One slow task in 200 is below the 99th percentile under any policy.
        shape("200 tasks of 50 ms", new Shape(3, 2, 200, 1, 50_000, false, 0), STALL);
        shape("three stages", new Shape(3, 2, 9, 3, 5000, false, 0), SLOW_REMOTE);
        shape("3 ms between workers", new Shape(3, 2, 9, 1, 5000, false, 3), SLOW_REMOTE);
    }

    private void shape(String name, Shape shape, Scenario fault) {
        pair(Suite.SHAPES, name + ": steady", Figure.P99, STEADY, shape, STEADY.load(), LEVEL);
        pair(Suite.SHAPES, name + ": " + fault, Figure.P99, fault, shape, fault.load(), AHEAD);
    }

    private void noop(String name, int workers, int ackers) {
        Contender stock = new Contender("stock", new NoopTrial(SHUFFLE, workers, ackers, warmup, seconds), true);
        for (Policy policy : List.of(SHUFFLE, JITTER_AWARE)) {
            Contender ours = new Contender("ours", new NoopTrial(policy, workers, ackers, warmup, seconds), false);
            all.add(new Check(Suite.COSTS, name + ": " + policy, Figure.THROUGHPUT, List.of(stock), ours, 0.98));
        }
    }

    private void pair(
            Suite suite, String name, Figure figure, Scenario scenario, Shape shape, double load, double target) {
        List<Contender> peers = List.of(contender(scenario, ROUND_ROBIN, shape, load));
        all.add(new Check(suite, name, figure, peers, contender(scenario, JITTER_AWARE, shape, load), target));
    }

    private Contender standard(Scenario scenario, Policy policy) {
        return contender(scenario, policy, STANDARD, scenario.load());
    }

    private Contender contender(Scenario scenario, Policy policy, Shape shape, double load) {
        return new Contender(
                policy.toString(),
                new LatencyTrial(scenario, policy, shape, shape.rateAt(load), warmup, seconds),
                !policy.isOurs());
    }
}
