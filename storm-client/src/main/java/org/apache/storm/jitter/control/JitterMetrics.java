package org.apache.storm.jitter.control;

import com.codahale.metrics.Gauge;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.storm.Constants;
import org.apache.storm.jitter.measure.TaskEstimate;
import org.apache.storm.metrics2.StormMetricRegistry;

/**
 * Shows the control thread's figures as gauges in Storm's registry: five for a task, and one for a worker that routes.
 * Times are in milliseconds, as in Storm's own metrics. A gauge only reads the latest report, on the reporter's thread.
 */
final class JitterMetrics {
    private static final double NANOS_PER_MILLI = 1e6;

    /**
     * Not Storm 3.0's {@code __execute-jitter}, which is of the call alone and by input stream: ours includes the wait
     * in the queue.
     */
    private static final String JITTER = "__transit-jitter";

    private static final Map<String, Function<TaskEstimate, Number>> OF_A_TASK = Map.of(
            JITTER,
            task -> task.jitterNanos() / NANOS_PER_MILLI,
            "__service-time",
            task -> task.service().meanNanos() / NANOS_PER_MILLI,
            "__backlog",
            task -> task.queue().backlog(),
            "__stall-time",
            task -> task.stallNanos() / NANOS_PER_MILLI,
            "__received",
            TaskEstimate::received);

    private static final TaskEstimate NOTHING_YET = new TaskEstimate(
            0, 0, 0, 0, new TaskEstimate.Service(0, 0, 0, 0, 0), new TaskEstimate.Queue(false, 0, 0, 0, 0));

    private JitterMetrics() {}

    /** {@code latest} lists the estimates in the order of {@code tasks}, or none. */
    static void registerTasks(
            StormMetricRegistry registry,
            List<Integer> tasks,
            Function<Integer, String> componentOf,
            Supplier<List<TaskEstimate>> latest) {
        for (int i = 0; i < tasks.size(); i++) {
            int index = i;
            int task = tasks.get(i);
            OF_A_TASK.forEach((name, figure) -> {
                Gauge<Number> gauge = () -> {
                    List<TaskEstimate> estimates = latest.get();
                    return figure.apply(estimates.isEmpty() ? NOTHING_YET : estimates.get(index));
                };
                registry.gauge(name, gauge, componentOf.apply(task), task);
            });
        }
    }

    /** All executors of a worker route by the same reports, so the gauge belongs to its system task. */
    static void registerSender(StormMetricRegistry registry, LongSupplier oldestReportNanos) {
        Gauge<Double> gauge = () -> oldestReportNanos.getAsLong() / NANOS_PER_MILLI;
        registry.gauge("__oldest-report-age", gauge, Constants.SYSTEM_COMPONENT_ID, (int) Constants.SYSTEM_TASK_ID);
    }
}
