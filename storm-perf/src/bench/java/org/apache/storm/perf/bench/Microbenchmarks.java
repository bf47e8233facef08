package org.apache.storm.perf.bench;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.storm.perf.Progress;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs the JMH benchmarks, and holds {@code chooseTasks} to its target. */
record Microbenchmarks(List<Map<String, Object>> rows, boolean isMet) {
    private static final double MAX_TIMES_STOCK = 1.5;

    /** JMH's own bookkeeping shows as a small fraction of a byte. */
    private static final double NO_BYTES = 0.05;

    static Microbenchmarks run() throws RunnerException {
        Progress progress = new Progress("JMH");
        progress.show("about a minute and a half");
        Collection<RunResult> results = new Runner(new OptionsBuilder()
                        .mode(Mode.AverageTime)
                        .timeUnit(TimeUnit.NANOSECONDS)
                        .forks(1)
                        .warmupIterations(3)
                        .warmupTime(TimeValue.milliseconds(500))
                        .measurementIterations(5)
                        .measurementTime(TimeValue.milliseconds(500))
                        .addProfiler(GCProfiler.class)
                        .shouldFailOnError(true)
                        .verbosity(VerboseMode.SILENT)
                        .build())
                .run();
        progress.finish("done");

        Map<String, Double> nanos = new HashMap<>();
        results.forEach(
                result -> nanos.put(name(result), result.getPrimaryResult().getScore()));
        List<Map<String, Object>> rows = new ArrayList<>();
        boolean met = true;
        for (RunResult result : results) {
            String name = name(result);
            double bytes =
                    result.getSecondaryResults().get("gc.alloc.rate.norm").getScore();
            Map<String, Object> row = new LinkedHashMap<>();
            row.put("case", name);
            row.put("ns", nanos.get(name));
            row.put("± ns", result.getPrimaryResult().getScoreError());
            row.put("bytes allocated", Math.round(bytes));
            row.put("÷ stock", "");
            if (name.startsWith("chooseJitterAware")) {
                double times = nanos.get(name) / nanos.get(name.replace("JitterAware", "StockShuffle"));
                row.put("÷ stock", times);
                met &= times <= MAX_TIMES_STOCK && bytes < NO_BYTES;
            }
            rows.add(row);
        }
        return new Microbenchmarks(rows, met);
    }

    private static String name(RunResult result) {
        StringBuilder name = new StringBuilder(result.getPrimaryResult().getLabel());
        result.getParams()
                .getParamsKeys()
                .forEach(key -> name.append(", ")
                        .append(result.getParams().getParam(key))
                        .append(' ')
                        .append(key));
        return name.toString();
    }
}
