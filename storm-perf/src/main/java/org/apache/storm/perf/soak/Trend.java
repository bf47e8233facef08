package org.apache.storm.perf.soak;

import java.util.List;

/** A figure early and late in a process's life. Each is a median, which a sample taken amid a fault does not move. */
record Trend(long early, long late) {
    static final int LEAST_SAMPLES = 4;

    /** Compares the second quarter of the samples with the last. In the first, pools and caches are still filling. */
    static Trend of(List<Long> samples) {
        int quarter = samples.size() / LEAST_SAMPLES;
        return new Trend(
                median(samples.subList(quarter, 2 * quarter)),
                median(samples.subList(samples.size() - quarter, samples.size())));
    }

    /** Whether it grew by at most a twentieth, plus {@code slack}. */
    boolean isFlat(long slack) {
        return late <= early + early / 20 + slack;
    }

    private static long median(List<Long> samples) {
        return samples.stream().sorted().toList().get(samples.size() / 2);
    }
}
