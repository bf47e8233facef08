package org.apache.storm.perf.bench;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.storm.jitter.measure.TaskEstimate;
import org.apache.storm.jitter.report.ReportCodec;
import org.apache.storm.jitter.report.WorkerReport;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The codec, on a report of ten tasks. */
@State(Scope.Thread)
public class ReportBenchmark {
    private final WorkerReport report = new WorkerReport("2.8.3-jitter.1", 1, 2, 10_000_000, estimates(10));
    private final byte[] bytes = ReportCodec.encode(report);

    /** Busy tasks that differ a little. */
    static List<TaskEstimate> estimates(int tasks) {
        SplittableRandom random = new SplittableRandom(1);
        return IntStream.range(0, tasks)
                .mapToObj(task -> new TaskEstimate(
                        task,
                        1_000_000,
                        110,
                        random.nextLong(1_000_000),
                        new TaskEstimate.Service(random.nextLong(4_000_000, 6_000_000), 500_000, 30, 1_000_000, 0),
                        new TaskEstimate.Queue(true, random.nextInt(2), random.nextLong(4_000_000), 0, 0)))
                .toList();
    }

    @Benchmark
    public byte[] encodeTenTasks() {
        return ReportCodec.encode(report);
    }

    @Benchmark
    public WorkerReport decodeTenTasks() {
        return ReportCodec.decode(bytes);
    }
}
