package org.apache.storm.jitter.report;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.jitter.measure.TaskEstimate;

/**
 * The rate at which tuples came to each task between two heartbeats. It counts what queued up as well as what the task
 * took: a stalled task takes nothing, whether or not traffic has moved away from it. For one thread.
 */
public final class Inflow {
    /** A beat that follows another this closely would count too few tuples, so it repeats the last rates. */
    private static final long MIN_PERIOD_NANOS = 500_000_000;

    private final List<Integer> sharers;
    private List<TaskEstimate> before = List.of();
    private long beforeAt;
    private Map<Integer, Double> rates = Map.of();

    /** {@code sharers} says, for each task in the order of the reports, how many tasks its queue serves. */
    public Inflow(List<Integer> sharers) {
        this.sharers = sharers;
    }

    /** Tuples a second by task, from the last call up to this report. Empty until there are two reports. */
    public Map<Integer, Double> upTo(WorkerReport report) {
        long nanos = report.takenAt() - beforeAt;
        boolean comparable =
                !before.isEmpty() && before.size() == report.tasks().size();
        if (comparable && nanos < MIN_PERIOD_NANOS) {
            return rates;
        }
        rates = new HashMap<>();
        for (int i = 0; comparable && i < before.size(); i++) {
            TaskEstimate was = before.get(i);
            TaskEstimate is = report.tasks().get(i);
            double queued = (double) (is.queue().backlog() - was.queue().backlog()) / sharers.get(i);
            rates.put(is.task(), Math.max(0, (double) (is.received() - was.received()) + queued) * 1e9 / nanos);
        }
        before = report.tasks();
        beforeAt = report.takenAt();
        return rates;
    }
}
