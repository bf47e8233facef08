package org.apache.storm.jitter.report;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.storm.jitter.measure.TaskEstimate;

/**
 * Decides when a worker beats ahead of Storm's own schedule: soon after a material change, as often as it may while
 * senders have no other lane, and otherwise at a slow floor. After a change the pauses double until they are back at
 * the floor, so that the tools see what routing did about it. For one thread.
 */
public final class BeatPacer {
    /** With nothing to tell, the stored figures are never older than this. */
    private static final long FLOOR_NANOS = 15_000_000_000L;

    /** One worker beats at most once in this time. */
    private static final long MIN_GAP_NANOS = 1_000_000_000;

    /** In a large topology the gap grows by this for each worker, so that all together write 50 beats a second. */
    private static final long GAP_PER_WORKER_NANOS = 20_000_000;

    /** A service time has changed materially when it has doubled or halved, and by more than the next constant. */
    private static final int MATERIAL_FACTOR = 2;

    private static final long MATERIAL_NANOS = 1_000_000;
    private static final double MATERIAL_FAILURE_RATIO = 0.25;

    private final long gapNanos;
    private final long intervalNanos;
    private List<TaskEstimate> told = List.of();
    private long lastBeat;
    private long pauseNanos;

    /** {@code steering} says that senders route by this worker's heartbeat alone. */
    public BeatPacer(int workers, boolean steering, long now) {
        this.gapNanos = gapNanos(workers);
        this.intervalNanos = steering ? gapNanos : Math.max(FLOOR_NANOS, gapNanos);
        this.lastBeat = now;
        this.pauseNanos = intervalNanos;
    }

    /** The shortest time between two early beats of one worker. */
    public static long gapNanos(int workers) {
        return Math.max(MIN_GAP_NANOS, workers * GAP_PER_WORKER_NANOS);
    }

    /** The longest time between two beats. */
    public long intervalNanos() {
        return intervalNanos;
    }

    public boolean isDue(List<TaskEstimate> tasks, long now) {
        long since = now - lastBeat;
        if (since < gapNanos || (tasks.isEmpty() && told.isEmpty())) {
            return false;
        }
        return since >= pauseNanos || hasChanged(tasks, since);
    }

    /** A beat, early or not, carries these estimates. */
    public void beating(List<TaskEstimate> tasks, long now) {
        pauseNanos = Math.min(intervalNanos, 2 * (hasChanged(tasks, now - lastBeat) ? gapNanos : pauseNanos));
        told = tasks;
        lastBeat = now;
    }

    private boolean hasChanged(List<TaskEstimate> tasks, long sinceNanos) {
        return tasks.size() != told.size()
                || IntStream.range(0, tasks.size()).anyMatch(i -> differs(told.get(i), tasks.get(i), sinceNanos));
    }

    private static boolean differs(TaskEstimate was, TaskEstimate is, long sinceNanos) {
        long faster = Math.min(was.service().meanNanos(), is.service().meanNanos());
        long slower = Math.max(was.service().meanNanos(), is.service().meanNanos());
        boolean stalledSince = is.queue().lastStallNanos() > 0 && is.queue().lastStallAgoNanos() < sinceNanos;
        return was.queue().ready() != is.queue().ready()
                || (was.stalled() ? !is.stalled() : stalledSince)
                || slower > MATERIAL_FACTOR * faster + MATERIAL_NANOS
                || Math.abs(was.service().failureRatio() - is.service().failureRatio()) > MATERIAL_FAILURE_RATIO;
    }
}
