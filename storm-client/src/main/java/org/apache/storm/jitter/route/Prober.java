package org.apache.storm.jitter.route;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.apache.storm.jitter.measure.TaskEstimate;
import org.apache.storm.jitter.report.Sighting;

/**
 * Sends a tuple now and then to a task that gets none, or its recovery would never show. A task that is visibly stuck
 * gets no probe: it reports by itself when it is free. Senders share the duty by chance, in proportion to their
 * traffic, so the probes do not grow with their number.
 */
final class Prober {
    static final int NONE = -1;

    /** A task is due once it has had no tuple for this long. */
    private static final double IDLE_NANOS = 700e6;

    /** All senders together then take this long, on average, to probe it. */
    private static final double DELAY_NANOS = 200e6;

    /** Probes may be slow, so at most one tuple in this many is one, which keeps them out of the 99th percentile. */
    private static final double TUPLES_PER_PROBE = 150;

    /** However little traffic there is, a task is due after this long. */
    private static final double MAX_IDLE_NANOS = 20e9;

    private final RandomGenerator random;
    private final long[] probedAt;
    private int pending = NONE;

    Prober(int targets, RandomGenerator random, long now) {
        this.random = random;
        this.probedAt = new long[targets];
        Arrays.fill(probedAt, now);
    }

    /** The target for the front of the next plan, or {@link #NONE}. */
    int next(Sighting[] targets, Traffic traffic, boolean anySent, long elapsedNanos, long now) {
        if (pending != NONE) {
            if (anySent) {
                probedAt[pending] = now;
            } else if (idleNanos(pending, targets[pending], now) > 0) {
                return pending;
            }
        }
        int idle = 0;
        int stalest = NONE;
        double longest = IDLE_NANOS;
        for (int i = 0; i < targets.length; i++) {
            double nanos = idleNanos(i, targets[i], now);
            idle += nanos > IDLE_NANOS ? 1 : 0;
            if (nanos > longest) {
                longest = nanos;
                stalest = i;
            }
        }
        boolean affordable = longest * traffic.totalPerNano() > TUPLES_PER_PROBE * idle || longest > MAX_IDLE_NANOS;
        boolean ourTurn = random.nextDouble() < traffic.ownShare() * idle * (double) elapsedNanos / DELAY_NANOS;
        pending = affordable && ourTurn ? stalest : NONE;
        return pending;
    }

    /** Zero for a target that is not to be probed. */
    private double idleNanos(int i, Sighting target, long now) {
        if (target instanceof Sighting.Seen seen && seen.overdueNanos() == 0) {
            TaskEstimate task = seen.estimate();
            if (task.queue().busyNanos() <= task.service().usualNanos()) {
                // Not aged beyond the report: a busy task's slow report must not make it look idle.
                long age = task.service().samples() > 0 ? task.service().ageNanos() : Long.MAX_VALUE;
                return (double) Math.min(age, now - probedAt[i]);
            }
        }
        return 0;
    }
}
