package org.apache.storm.jitter.route;

import java.util.Arrays;

/** The typical value among a route's targets, in time that does not grow with their number. For one thread. */
final class Median {
    /** More targets than this are sampled evenly. */
    private static final int SAMPLE = 31;

    private final double[] sample = new double[SAMPLE];

    /** The lower median of the values that are not NaN, so that of two tasks the better one sets the standard. */
    double of(double[] values, double fallback) {
        int known = 0;
        for (double value : values) {
            known += Double.isNaN(value) ? 0 : 1;
        }
        int size = Math.min(known, SAMPLE);
        int taken = 0;
        int credit = 0;
        for (double value : values) {
            if (!Double.isNaN(value)) {
                credit += size;
                if (credit >= known) {
                    credit -= known;
                    sample[taken++] = value;
                }
            }
        }
        Arrays.sort(sample, 0, size);
        return size == 0 ? fallback : sample[(size - 1) / 2];
    }
}
