package org.apache.storm.perf.bench;

import java.util.function.DoubleBinaryOperator;
import java.util.function.ToDoubleBiFunction;
import org.apache.storm.perf.topology.LatencyTrial;
import org.apache.storm.perf.topology.Tally;
import org.apache.storm.perf.topology.Trial;

/** What a check reads from a run, and how it turns the peer's value and ours into a score. */
enum Figure {
    P99("p99 in ms", "best peer ÷ ours", true, (trial, tally) -> tally.millisAt(99), (peer, ours) -> peer / ours),
    THROUGHPUT(
            "thousand tuples a second",
            "ours ÷ stock",
            true,
            (trial, tally) -> tally.get(Tally.THROUGH) / 1000.0 / trial.seconds(),
            (peer, ours) -> ours / peer),
    CAPACITY("% of what the tasks can do", "ours", true, Figure::percentOfCapacity, (peer, ours) -> ours),
    CONTROL_CPU(
            "% of a core for each worker, in control and Netty threads",
            "difference",
            false,
            (trial, tally) -> tally.get(Tally.MESSAGING_CPU)
                    / 1e7
                    / trial.seconds()
                    / ((LatencyTrial) trial).shape().workers(),
            (peer, ours) -> ours - peer),
    ADDED_MEDIAN(
            "median latency beyond the service time, in ms",
            "ours ÷ stock",
            false,
            (trial, tally) ->
                    tally.millisAt(50) - ((LatencyTrial) trial).shape().serviceMicros() / 1000.0,
            (peer, ours) -> ours / peer),
    HOP(
            "median latency for each stage, in µs",
            "ours ÷ stock",
            false,
            (trial, tally) ->
                    tally.millisAt(50) * 1000 / ((LatencyTrial) trial).shape().stages(),
            (peer, ours) -> ours / peer),
    WORKER_CPU(
            "cores that the workers use",
            "ours ÷ stock",
            false,
            (trial, tally) -> tally.get(Tally.WORKER_CPU) / 1e9 / trial.seconds(),
            (peer, ours) -> ours / peer),
    RECOVERY(
            "longest wait of a recovered task for its traffic, in s",
            "ours",
            false,
            (trial, tally) -> tally.get(Tally.RECOVERY) / 1000.0,
            (peer, ours) -> ours);

    final String unit;
    final String scoreName;
    final boolean higherScoreIsBetter;
    final ToDoubleBiFunction<Trial, Tally> value;
    final DoubleBinaryOperator score;

    Figure(
            String unit,
            String scoreName,
            boolean higherScoreIsBetter,
            ToDoubleBiFunction<Trial, Tally> value,
            DoubleBinaryOperator score) {
        this.unit = unit;
        this.scoreName = scoreName;
        this.higherScoreIsBetter = higherScoreIsBetter;
        this.value = value;
        this.score = score;
    }

    /** For a scenario whose service times are fixed. */
    private static double percentOfCapacity(Trial trial, Tally tally) {
        LatencyTrial latency = (LatencyTrial) trial;
        int tasks = latency.shape().tasks();
        double perSecond = 0;
        for (int task = 0; task < tasks; task++) {
            perSecond +=
                    1e6 / latency.shape().serviceMicros() / latency.scenario().serviceFactor(task, tasks, 0, null);
        }
        return 100 * tally.get(Tally.THROUGH) / perSecond / trial.seconds();
    }
}
