package org.apache.storm.jitter.report;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.storm.jitter.measure.TaskEstimate;

/**
 * Decides when a worker with many listeners sends a frame. Each frame uses up one interval. When a task gets stuck, the
 * next frame is brought forward, and the one after it keeps its time, so the rate stays bounded. For one thread.
 */
public final class FramePacer {
    /** A worker runs at most this many frames ahead of its pace. */
    private static final int MAX_EARLY_FRAMES = 2;

    private Set<Integer> toldStuck = Set.of();
    private long dueAt;

    public FramePacer(long now) {
        dueAt = now;
    }

    /**
     * Asks at one of the control thread's ticks.
     *
     * @return the time until the next frame at the latest, if one is to be sent now; otherwise 0
     */
    public long claim(List<TaskEstimate> tasks, long intervalNanos, long tickNanos, long now) {
        if (intervalNanos <= tickNanos) {
            dueAt = now;
            return tickNanos;
        }
        Set<Integer> stuck = tasks.stream()
                .filter(TaskEstimate::stuck)
                .map(TaskEstimate::task)
                .collect(Collectors.toSet());
        long early = dueAt - now;
        if (early > (toldStuck.containsAll(stuck) ? 0 : MAX_EARLY_FRAMES * intervalNanos)) {
            return 0;
        }
        toldStuck = stuck;
        dueAt = (early > -intervalNanos ? dueAt : now) + intervalNanos;
        return Math.max(intervalNanos, dueAt - now);
    }
}
