package org.apache.storm.perf.bench;

import static org.apache.storm.perf.topology.Policy.HEARTBEAT_ONLY;
import static org.apache.storm.perf.topology.Policy.JITTER_AWARE;
import static org.apache.storm.perf.topology.Policy.ROUND_ROBIN;
import static org.apache.storm.perf.topology.Policy.SHUFFLE;
import static org.apache.storm.perf.topology.Policy.STORM3_MODEL;
import static org.apache.storm.perf.topology.Policy.TUNED;
import static org.apache.storm.perf.topology.Scenario.FREEZE;
import static org.apache.storm.perf.topology.Scenario.HEALTHY;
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
import org.apache.storm.perf.topology.FloodTrial;
import org.apache.storm.perf.topology.LatencyTrial;
import org.apache.storm.perf.topology.Policy;
import org.apache.storm.perf.topology.Scenario;
import org.apache.storm.perf.topology.Shape;
import org.apache.storm.perf.topology.Trial;
import org.apache.storm.perf.topology.Workload;

/** Everything that the benchmark runs on a cluster, with its targets. */
final class Checks {
    /** At most 10 % behind round robin. */
    private static final double LEVEL = 1 / 1.1;

    /** What counts as far ahead of it. */
    private static final double AHEAD = 2;

    private static final double IDLE_PER_SECOND = 2;
    private static final double LIGHT_PER_SECOND = 200;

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
        Map<Scenario, Double> targets = new TreeMap<>(
                Map.of(STEADY, 1.1, RANDOM, 1.3, LADDER, 1.7, SLOW, 3.0, MOVING, 100.0, STALL, 20.0, FREEZE, 5.0));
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
        flood("no acker", Workload.NOOP, 1, 0, 1, SHUFFLE, JITTER_AWARE);
        flood("one acker", Workload.NOOP, 1, 1, 1.5, SHUFFLE, JITTER_AWARE);
        // Round robin sends half of the tuples across; the other two keep them in the spout's worker.
        flood("one acker, two workers", Workload.NOOP, 2, 1, 1.5, SHUFFLE, JITTER_AWARE, ROUND_ROBIN);
        flood("word count", Workload.WORD_COUNT, 2, 2, 1, SHUFFLE);
        flood("10 KB", Workload.LARGE, 2, 2, 1, ROUND_ROBIN);
        flood("five stages", Workload.PIPELINE, 1, 1, 1, SHUFFLE);
        flood("Trident", Workload.TRIDENT, 1, 1, 1, SHUFFLE);
        flood("64 tasks", Workload.CROWDED, 1, 1, 1, SHUFFLE);
        // Both sides on our workers, which hand tuples to Netty in smaller batches than stock's.
        Contender plain =
                new Contender("round-robin", standard(STEADY, ROUND_ROBIN).trial(), false);
        all.add(new Check(
                Suite.COSTS, "control", Figure.CONTROL_CPU, List.of(plain), standard(STEADY, JITTER_AWARE), 2));
        calm("healthy", STANDARD, STANDARD.rateAt(HEALTHY.load()), Figure.ADDED_MEDIAN, Figure.WORKER_CPU);
        calm("idle", STANDARD, IDLE_PER_SECOND, Figure.WORKER_CPU);
        // The scheduler deals consecutive stages to different workers.
        calm("hops in a worker", new Shape(1, 1, 1, 5, 0, false, 0), LIGHT_PER_SECOND, Figure.HOP, Figure.WORKER_CPU);
        calm("hops across", new Shape(2, 1, 1, 5, 0, false, 0), LIGHT_PER_SECOND, Figure.HOP, Figure.WORKER_CPU);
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

    private void flood(String name, Workload workload, int workers, int ackers, double target, Policy... policies) {
        for (Policy policy : policies) {
            Policy peer = policy.isOurs() ? SHUFFLE : policy;
            all.add(new Check(
                    Suite.COSTS,
                    name + ": " + policy,
                    Figure.THROUGHPUT,
                    List.of(new Contender(
                            "stock", new FloodTrial(workload, peer, workers, ackers, warmup, seconds), true)),
                    new Contender("ours", new FloodTrial(workload, policy, workers, ackers, warmup, seconds), false),
                    target));
        }
    }

    /** Nothing is wrong, and both sides wait as they do by default. Ours is to cost half. */
    private void calm(String name, Shape shape, double perSecond, Figure... figures) {
        Trial trial = new LatencyTrial(HEALTHY, ROUND_ROBIN, shape, perSecond, warmup, seconds);
        List<Contender> stock = List.of(new Contender("stock", trial, true));
        for (Figure figure : figures) {
            all.add(new Check(Suite.COSTS, name, figure, stock, new Contender("ours", trial, false), 0.5));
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
