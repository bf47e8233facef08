package org.apache.storm.jitter.measure;

import java.util.function.IntSupplier;
import java.util.function.LongSupplier;
import org.apache.storm.tuple.AddressedTuple;
import org.apache.storm.tuple.TupleImpl;

/**
 * Writes the time on a random sample of the tuples that enter one receive queue: on all of them while they are few,
 * and on about ten thousand a second however many there are. Runs on the producers' threads, and writes nothing that
 * they share.
 */
public final class ArrivalStamper {
    /** A sample costs about 0.2 µs, so at this spacing sampling takes 0.2 % of an executor. */
    private static final long SAMPLE_SPACING_NANOS = 100_000;

    final LongSupplier clock;
    private final IntSupplier random;

    /** One tuple in {@code mask + 1} is sampled. Not volatile: a stale value only samples at the old rate. */
    private int mask;

    /** Both arguments must be safe for any thread. */
    public ArrivalStamper(LongSupplier clock, IntSupplier random) {
        this.clock = clock;
        this.random = random;
    }

    /** Called before the tuple is published, which makes the stamp visible to the executor. */
    public void stamp(Object event) {
        if ((random.getAsInt() & mask) == 0
                && event instanceof AddressedTuple addressed
                && addressed.tuple instanceof TupleImpl tuple) {
            tuple.meterNanos = clock.getAsLong();
        }
    }

    boolean samplesAll() {
        return mask == 0;
    }

    /** The control thread saw this many tuples go through in this time. */
    void adapt(long tuples, long nanos) {
        long oneIn = Math.min(tuples * SAMPLE_SPACING_NANOS / nanos, Integer.MAX_VALUE);
        int newMask = Integer.highestOneBit((int) Math.max(1, oneIn)) - 1;
        if (newMask != mask) {
            mask = newMask;
        }
    }
}
