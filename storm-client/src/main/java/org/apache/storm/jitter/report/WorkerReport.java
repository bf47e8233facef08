package org.apache.storm.jitter.report;

import java.util.List;
import org.apache.storm.jitter.measure.TaskEstimate;

/**
 * A snapshot of one worker's tasks. It stands alone, so a lost report costs nothing but time.
 *
 * @param build the version of the distribution that the worker runs
 * @param incarnation a random number that tells one run of a worker from the next on the same port
 * @param takenAt the worker's monotonic clock, comparable only within an incarnation
 * @param intervalNanos how soon the next report on the same lane is due
 * @param tasks empty if the worker does not measure
 */
public record WorkerReport(String build, long incarnation, long takenAt, long intervalNanos, List<TaskEstimate> tasks) {
    /** An hour: far above any real interval, and far enough below overflow to calculate with. */
    private static final long MAX_INTERVAL_NANOS = 3_600_000_000_000L;

    public WorkerReport {
        if (intervalNanos <= 0 || intervalNanos > MAX_INTERVAL_NANOS) {
            throw new IllegalArgumentException("the interval is out of range: " + intervalNanos + " ns");
        }
        tasks = List.copyOf(tasks);
    }

    public WorkerReport withInterval(long nanos) {
        return new WorkerReport(build, incarnation, takenAt, nanos, tasks);
    }
}
