package org.apache.storm.jitter.report;

import java.util.HashMap;
import java.util.Map;
import org.apache.storm.jitter.measure.TaskEstimate;
import org.jspecify.annotations.Nullable;

/**
 * The freshest report that a sender has from one other worker, by either lane, and how far it can be trusted.
 *
 * <p>No two hosts' clocks are compared. The quickest report so far gives the offset between them, and with it the age
 * of every later one, so frames that waited in a buffer are known to be old. A frozen worker cannot report, which
 * makes silence a signal too.
 *
 * <p>For the control thread.
 */
public final class PeerReports {
    /** Silence is normal for at most this many intervals. */
    private static final int NORMAL_INTERVALS = 2;

    /** A peer whose frames are punctual is overdue sooner: after its interval and this share of it, */
    private static final double MIN_GRACE_INTERVALS = 0.25;

    /** and this many times what its frames are late by on average, as in TCP's retransmission timer (RFC 6298). */
    private static final int GRACE_DELAYS = 4;

    /** The weight of the latest frame in that average. */
    private static final double DELAY_GAIN = 1.0 / 16;

    /** A worker that is overdue by this long, and by its own normal silence, is down. */
    private static final long DOWN_NANOS = 1_000_000_000;

    /** A worker that is connected again but still has not reported after this long was rolled back to stock. */
    private static final long RESTART_NANOS = 15_000_000_000L;

    /** The two clocks may drift apart by one part in this many. */
    private static final int DRIFT = 2000;

    private final Map<Integer, TaskEstimate> tasks = new HashMap<>();
    private @Nullable WorkerReport latest;
    private @Nullable WorkerReport lastBeat;
    private boolean byHeartbeat;
    private long offset;
    private long takenAt;
    private long heardAt;
    private long latenessNanos;
    private long lastGapNanos;
    private long usualGapNanos;
    private double usualDelayNanos;
    private long polledAt;
    private boolean restarting;
    private long disconnectedAt;

    public void onFrame(WorkerReport report, long arrivedAt) {
        accept(report, arrivedAt, false);
    }

    /** A heartbeat was read. The first may be a dead worker's, so only one that has changed counts. */
    public void onBeat(WorkerReport report, long readAt) {
        WorkerReport before = lastBeat;
        lastBeat = report;
        polledAt = readAt;
        if (before != null && (before.incarnation() != report.incarnation() || before.takenAt() != report.takenAt())) {
            accept(report, readAt, true);
        }
    }

    /** The worker is alive, but what it says cannot be read. */
    public void onUnreadable() {
        latest = null;
        lastBeat = null;
        restarting = false;
    }

    public void onDisconnected(long now) {
        restarting |= latest != null;
        disconnectedAt = now;
        latest = null;
        lastBeat = null;
    }

    /** The sender itself stood still for this long, which is not the other worker's silence. */
    public void excuse(long nanos) {
        heardAt += nanos;
    }

    /** Whether the fast lane has nothing recent, so that the heartbeat is worth reading. */
    public boolean needsHeartbeat(long now) {
        return latest == null || byHeartbeat || now - heardAt > NORMAL_INTERVALS * usualGapNanos + DOWN_NANOS;
    }

    /** The age of the last report, which grows while the worker is silent or away. 0 for one that does not report. */
    public long ageNanos(long now) {
        return latest != null || isRestarting(now) ? Math.max(0, now - takenAt) : 0;
    }

    public Sighting sight(int task, long now) {
        WorkerReport report = latest;
        if (report == null) {
            return isRestarting(now) ? Sighting.Blank.DOWN : Sighting.Blank.UNKNOWN;
        }
        long normal = NORMAL_INTERVALS * usualGapNanos;
        if (tasks.isEmpty() || (byHeartbeat && now - polledAt > normal)) {
            // It has no figures, or the heartbeat store is away. Neither is the task's fault.
            return Sighting.Blank.UNKNOWN;
        }
        long punctual = (long) (usualGapNanos * (1 + MIN_GRACE_INTERVALS) + GRACE_DELAYS * usualDelayNanos);
        long overdue =
                Math.max(0, byHeartbeat ? polledAt - heardAt - normal : now - heardAt - Math.min(normal, punctual));
        TaskEstimate estimate = tasks.get(task);
        if (estimate == null || overdue > Math.max(DOWN_NANOS, normal)) {
            return Sighting.Blank.DOWN;
        }
        return new Sighting.Seen(estimate, takenAt, usualGapNanos + latenessNanos, overdue, false);
    }

    private boolean isRestarting(long now) {
        return restarting && now - disconnectedAt < RESTART_NANOS;
    }

    private void accept(WorkerReport report, long at, boolean isBeat) {
        long seenOffset = at - report.takenAt();
        long gap = 0;
        WorkerReport before = latest;
        if (before == null || before.incarnation() != report.incarnation()) {
            offset = seenOffset;
        } else if (report.takenAt() - before.takenAt() <= 0) {
            return;
        } else {
            gap = Math.max(0, at - heardAt);
            offset += Math.min(seenOffset - offset, gap / DRIFT);
            usualDelayNanos +=
                    (Math.min(Math.max(0, gap - usualGapNanos), usualGapNanos) - usualDelayNanos) * DELAY_GAIN;
        }
        // One long gap is a pause. Two in a row are this peer's pace.
        usualGapNanos = Math.max(report.intervalNanos(), Math.min(gap, lastGapNanos));
        lastGapNanos = gap;
        latenessNanos = seenOffset - offset;
        latest = report;
        takenAt = report.takenAt() + offset;
        byHeartbeat = isBeat;
        heardAt = at;
        restarting = false;
        tasks.clear();
        for (TaskEstimate task : report.tasks()) {
            tasks.put(task.task(), task);
        }
    }
}
