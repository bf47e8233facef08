package org.apache.storm.jitter.measure;

/**
 * How long a task usually takes for a tuple.
 *
 * <p>A lone outlier, such as a stall, says little about the next tuple, so it counts for at most four means. Outliers
 * that recur are the task's nature, so each one raises the ceiling for the next. Samples fade with time, which lets
 * one probe outweigh everything that was known about a shunned task.
 *
 * <p>One thread adds; any thread reads.
 */
final class ServiceTime {
    /** Samples fade by 1/e in this time: long enough to average out noise, short against the gap between probes. */
    static final double MEMORY_NANOS = 400e6;

    /** However slow the work, an unbroken run of calls is remembered for this many samples. */
    private static final double MEMORY_SAMPLES = 32;

    /** Slow work comes with long gaps; a gap of this many service times fades the samples by 1/e at most. */
    private static final double MEMORY_GAPS = 8;

    /** The most that a lone outlier counts for, in means. */
    private static final double OUTLIER_MEANS = 4;

    /** The share of the raised ceiling that survives each sample: it halves in about twenty. */
    private static final double PEAK_RETENTION = 31.0 / 32;

    private final RecentMean recent = new RecentMean();
    private double peakNanos;
    private volatile long lastEnd;

    void add(long start, long end) {
        double nanos = (double) (end - start);
        double counted = nanos;
        double fade = 0;
        if (recent.weight() > 0) {
            double mean = recent.mean();
            counted = Math.min(nanos, Math.max(OUTLIER_MEANS * mean, peakNanos));
            double gap = (double) Math.max(0, start - lastEnd);
            fade = gap / Math.max(MEMORY_NANOS, MEMORY_GAPS * Math.min(mean, nanos))
                    + Math.min(1 / MEMORY_SAMPLES, counted / MEMORY_NANOS);
        }
        peakNanos = Math.max(nanos, peakNanos * PEAK_RETENTION);
        lastEnd = end;
        recent.add(counted, 1, fade);
    }

    RecentMean recent() {
        return recent;
    }

    /** The time since the last sample ended, or 0 before the first. */
    long ageNanos(long now) {
        return recent.weight() > 0 ? Math.max(0, now - lastEnd) : 0;
    }
}
