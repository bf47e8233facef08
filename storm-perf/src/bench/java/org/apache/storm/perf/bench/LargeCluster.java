package org.apache.storm.perf.bench;

import static org.apache.storm.jitter.control.SimCluster.MS;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.jitter.control.SimCluster;
import org.apache.storm.jitter.control.SimResult;
import org.apache.storm.perf.Progress;
import org.apache.storm.perf.topology.Scenario;

/** Drives the product's meters, reports and planner in a seeded simulation of a cluster that one machine cannot run. */
final class LargeCluster {
    private static final int WORKERS = 200;
    private static final int TASKS = 2000;
    private static final int GROUP = 10;
    private static final double WARMUP_SECONDS = 2;
    private static final double SECONDS = 2;

    private LargeCluster() {}

    static List<Map<String, Object>> simulate() {
        List<Map<String, Object>> rows = new ArrayList<>();
        for (Scenario scenario : List.of(Scenario.STEADY, Scenario.RANDOM, Scenario.SLOW, Scenario.STALL)) {
            Progress progress = new Progress("simulating " + scenario);
            progress.show("round robin");
            SimResult roundRobin = run(scenario, true);
            progress.show("jitter-aware");
            SimResult ours = run(scenario, false);
            progress.finish("done");

            Map<String, Object> row = new LinkedHashMap<>();
            row.put("case", scenario.toString());
            row.put("round-robin p99, ms", roundRobin.millisAt(99));
            row.put("jitter-aware p99, ms", ours.millisAt(99));
            row.put("frames a second from each worker", ours.frames() / SECONDS / WORKERS);
            row.put("kB of reports a second from each worker", ours.frameBytes() / SECONDS / WORKERS / 1000);
            row.put("early heartbeats a second, in all", ours.beats() / SECONDS);
            rows.add(row);
        }
        return rows;
    }

    /** Every worker has a sender, and the scenario repeats in each group of ten tasks. */
    private static SimResult run(Scenario scenario, boolean roundRobin) {
        SimCluster cluster = new SimCluster(WORKERS, TASKS, 1889)
                .roundRobin(roundRobin)
                .work((task, now, random) ->
                        SimCluster.Call.of(5 * MS * scenario.serviceFactor(task % GROUP, GROUP, now / MS, random)))
                .senders(WORKERS, scenario.load() * TASKS * 200);
        cluster.run(WARMUP_SECONDS);
        return cluster.run(SECONDS);
    }
}
