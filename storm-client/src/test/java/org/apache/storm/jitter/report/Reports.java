package org.apache.storm.jitter.report;

import java.util.List;
import org.apache.storm.jitter.measure.TaskEstimate;

/** Small reports for tests. */
final class Reports {
    static final long MS = 1_000_000;
    static final int TASK = 7;

    private Reports() {}

    static TaskEstimate task(long serviceMillis, TaskEstimate.Queue queue) {
        return new TaskEstimate(TASK, 1, 1, 0, new TaskEstimate.Service(serviceMillis * MS, 0, 30, 0, 0), queue);
    }

    static TaskEstimate task(long serviceMillis) {
        return task(serviceMillis, new TaskEstimate.Queue(true, 0, 0, 0, 0));
    }

    static WorkerReport report(long incarnation, long takenAt, long intervalMillis) {
        return new WorkerReport("build", incarnation, takenAt, intervalMillis * MS, List.of(task(5)));
    }
}
