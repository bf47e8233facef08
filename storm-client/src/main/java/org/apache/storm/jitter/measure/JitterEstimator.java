package org.apache.storm.jitter.measure;

/**
 * Interarrival jitter as in RFC 1889, appendix A.8: {@code J += (|D| - J) * gain}, where D is the change in transit
 * time from one sample to the next. A constant transit time, however long, takes J to zero. Time between samples
 * plays no part, so idleness is not jitter.
 *
 * <p>The executor thread adds samples; any thread reads.
 */
final class JitterEstimator {
    private static final long NO_SAMPLE = -1;

    private final double gain;
    private long lastTransitNanos = NO_SAMPLE;
    private volatile double jitterNanos;

    JitterEstimator(double gain) {
        this.gain = gain;
    }

    void add(long transitNanos) {
        if (lastTransitNanos != NO_SAMPLE) {
            jitterNanos = after((double) Math.abs(transitNanos - lastTransitNanos));
        }
        lastTransitNanos = transitNanos;
    }

    double nanos() {
        return jitterNanos;
    }

    /** What the estimate will be once a sample arrives whose transit time differs by this much. */
    double after(double differenceNanos) {
        double jitter = jitterNanos;
        return jitter + (differenceNanos - jitter) * gain;
    }
}
