package org.apache.storm.jitter.view;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.apache.storm.daemon.nimbus.ServedReports;
import org.apache.storm.daemon.nimbus.ServedWorker;
import org.apache.storm.generated.WorkerSummary;
import org.apache.storm.jitter.measure.TaskEstimate;
import org.apache.storm.jitter.report.WorkerReport;
import org.jspecify.annotations.Nullable;

/**
 * What one worker's report says of one task, before it is compared with its peers.
 *
 * @param blank the task as it is shown if there is no estimate
 * @param executor its executor's first task
 * @param estimate null unless it is current
 * @param perSecond the tuples that came to it
 */
record Reading(TaskView blank, int executor, @Nullable TaskEstimate estimate, double perSecond) {
    /** A report may be this much later than its worker promised: ages are whole seconds, and a write takes time. */
    private static final int GRACE_SECONDS = 5;

    /** Passes each of the worker's tasks, with its component, to {@code out}. */
    static void of(WorkerSummary summary, boolean measured, BiConsumer<String, Reading> out) {
        ServedWorker worker = ServedWorker.of(summary);
        Optional<WorkerReport> report = ServedReports.reportOf(summary);
        Map<Integer, TaskEstimate> estimates = new HashMap<>();
        report.map(WorkerReport::tasks).orElse(List.of()).forEach(task -> estimates.put(task.task(), task));
        long dueSeconds = report.map(it -> TimeUnit.NANOSECONDS.toSeconds(it.intervalNanos()) + GRACE_SECONDS)
                .orElse(0L);

        for (ServedWorker.Executor executor : worker.executors()) {
            for (int task = executor.firstTask(); task <= executor.lastTask(); task++) {
                TaskEstimate estimate = estimates.get(task);
                Long age = estimate == null || worker.launching() ? null : worker.ageSeconds();
                TaskState state = TaskState.STARTING;
                String note = "";
                if (worker.launching()) {
                    note = "its worker is being launched";
                } else if (worker.silentSeconds() > 0) {
                    state = TaskState.SILENT;
                    note = "no sign of its worker for " + worker.silentSeconds() + " s";
                } else if (report.isEmpty() || !measured) {
                    state = TaskState.NOT_REPORTING;
                    note = measured ? "its worker is stock, or its report cannot be read" : "measuring is off";
                } else if (estimate != null && worker.ageSeconds() > dueSeconds) {
                    state = TaskState.SILENT;
                    note = "no report for " + worker.ageSeconds() + " s";
                } else if (estimate != null && estimate.queue().ready()) {
                    state = TaskState.OK;
                }
                TaskView blank = new TaskView(task, summary.get_host(), summary.get_port(), state, note, age, null);
                TaskEstimate current = state == TaskState.OK ? estimate : null;
                // A worker's first report has no earlier one to count from.
                double rate = current == null ? 0 : worker.inflow().getOrDefault(task, (double) current.perSecond());
                out.accept(executor.component(), new Reading(blank, executor.firstTask(), current, rate));
            }
        }
    }
}
