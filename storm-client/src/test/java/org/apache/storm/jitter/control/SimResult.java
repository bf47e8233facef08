package org.apache.storm.jitter.control;

import java.util.Arrays;
import java.util.stream.LongStream;

/** What happened during one stretch of a simulation. */
public final class SimResult {
    final long[] sent;
    final LongStream.Builder latencies = LongStream.builder();
    long finished;
    long frames;
    long frameBytes;
    long beats;
    private long[] sorted;

    SimResult(int tasks) {
        sent = new long[tasks];
    }

    /** A task's share of what was sent, as a multiple of an even share. */
    public double share(int task) {
        return (double) sent[task] * sent.length / Arrays.stream(sent).sum();
    }

    public double[] shares() {
        double[] shares = new double[sent.length];
        Arrays.setAll(shares, this::share);
        return shares;
    }

    /** Over the tuples that finished in this stretch. */
    public double millisAt(double percentile) {
        if (sorted == null) {
            sorted = latencies.build().sorted().toArray();
        }
        return sorted[(int) (percentile / 100 * (sorted.length - 1))] / 1e6;
    }

    public long finished() {
        return finished;
    }

    public long frames() {
        return frames;
    }

    public long frameBytes() {
        return frameBytes;
    }

    public long beats() {
        return beats;
    }
}
