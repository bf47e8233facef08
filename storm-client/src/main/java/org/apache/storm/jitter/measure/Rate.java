package org.apache.storm.jitter.measure;

/** Events a second, averaged over the recent past. For one thread. */
public final class Rate {
    /** Long enough to hold many tuples at the rates where senders can collide. */
    private static final double MEMORY_NANOS = 500e6;

    private final RecentMean perSecond = new RecentMean();

    /** Adds the events of one period. */
    public void add(long events, long nanos) {
        if (nanos > 0) {
            perSecond.add(events * 1e9 / nanos, (double) nanos, nanos / MEMORY_NANOS);
        }
    }

    public double perSecond() {
        return perSecond.mean();
    }
}
