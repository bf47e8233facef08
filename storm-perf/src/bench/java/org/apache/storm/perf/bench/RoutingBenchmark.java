package org.apache.storm.perf.bench;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.apache.storm.daemon.GrouperFactory;
import org.apache.storm.generated.NodeInfo;
import org.apache.storm.grouping.CustomStreamGrouping;
import org.apache.storm.grouping.JitterAwareStreamGrouping;
import org.apache.storm.grouping.LoadAwareShuffleGrouping;
import org.apache.storm.jitter.report.Sighting;
import org.apache.storm.jitter.route.Routes;
import org.apache.storm.task.WorkerTopologyContext;
import org.apache.storm.utils.Utils;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Choosing a task, beside stock's load-aware shuffle, and making a plan. */
@State(Scope.Thread)
public class RoutingBenchmark {
    private static final long PLAN_NANOS = 5_000_000;

    /** A million tuples a second, which is where the cost of choosing shows. */
    private static final int TUPLES_PER_PLAN = 5000;

    @Param({"4", "64", "1024"})
    public int targets;

    private CustomStreamGrouping stock;
    private CustomStreamGrouping ours;
    private Routes routes;
    private Sighting[] sightings;
    private long now;

    @Setup
    public void prepare() {
        List<Integer> tasks = IntStream.range(0, targets).boxed().toList();
        Map<Integer, NodeInfo> placement = new HashMap<>();
        tasks.forEach(task -> placement.put(task, new NodeInfo("here", Set.of(6700L))));
        routes = new Routes(new SplittableRandom(1), () -> now);
        WorkerTopologyContext context = new WorkerTopologyContext(
                null,
                Utils.readDefaultConfig(),
                null,
                null,
                null,
                "id",
                null,
                null,
                6700,
                tasks,
                Map.of(),
                Map.of(Routes.RESOURCE, routes),
                new AtomicReference<>(placement),
                "here",
                new AtomicReference<>(Map.of("here", "localhost")));

        stock = new LoadAwareShuffleGrouping();
        stock.prepare(context, null, tasks);
        ours = new GrouperFactory.BasicLoadAwareCustomStreamGrouping(new JitterAwareStreamGrouping());
        ours.prepare(context, null, tasks);

        sightings = ReportBenchmark.estimates(targets).stream()
                .map(task -> new Sighting.Seen(task, 1, 10_000_000, 0, false))
                .toArray(Sighting[]::new);
        plan();
        for (int plans = 0; plans < 50; plans++) {
            IntStream.range(0, TUPLES_PER_PLAN).forEach(tuple -> chooseJitterAware());
            plan();
        }
    }

    @Benchmark
    public List<Integer> chooseStockShuffle() {
        return stock.chooseTasks(1, null);
    }

    @Benchmark
    public List<Integer> chooseJitterAware() {
        return ours.chooseTasks(1, null);
    }

    @Benchmark
    public List<Integer> plan() {
        now += PLAN_NANOS;
        routes.replan(task -> sightings[task], now);
        return chooseJitterAware();
    }
}
