package org.apache.storm.jitter.measure;

import java.util.concurrent.atomic.AtomicLong;

/**
 * How a task answers its sampled tuples: how many it fails, and how long it takes to ack from another thread.
 *
 * <p>Any thread records. The control thread folds the records into averages and reads those.
 */
final class Outcomes {
    private static final long NONE = 0;

    private final AtomicLong answered = new AtomicLong();
    private final AtomicLong failed = new AtomicLong();
    private final AtomicLong delayNanos = new AtomicLong();
    private volatile long unansweredSince = NONE;

    private final RecentMean failureRatio = new RecentMean();
    private final RecentMean delay = new RecentMean();
    private long lastFolded;

    /** The executor thread has started a sampled tuple. */
    void expect(long now) {
        if (unansweredSince == NONE) {
            unansweredSince = now;
        }
    }

    void record(boolean isFailure, long afterNanos) {
        unansweredSince = NONE;
        if (isFailure) {
            failed.incrementAndGet();
        }
        if (afterNanos > 0) {
            delayNanos.addAndGet(afterNanos);
        }
        answered.incrementAndGet();
    }

    /** A record that races with this is split over two folds, which the averages absorb. */
    void fold(long now) {
        long count = answered.getAndSet(0);
        if (count > 0) {
            double memory = Math.max(ServiceTime.MEMORY_NANOS, 2 * delay.mean());
            double fade = failureRatio.weight() > 0 ? (now - lastFolded) / memory : 0;
            failureRatio.add(Math.min(1, (double) failed.getAndSet(0) / count), (double) count, fade);
            delay.add((double) delayNanos.getAndSet(0) / count, (double) count, fade);
            lastFolded = now;
        }
    }

    double failureRatio() {
        return failureRatio.mean();
    }

    RecentMean delay() {
        return delay;
    }

    /** How long the task has owed an answer without giving any. */
    long unansweredNanos(long now) {
        long since = unansweredSince;
        return since == NONE ? 0 : Math.max(0, now - since);
    }
}
