package org.apache.storm.jitter.route;

import java.util.concurrent.atomic.AtomicLong;

/**
 * The targets of a worker's next tuples, in order. When the picks run out they repeat, so a plan serves any number of
 * tuples, also if no new one ever comes. The control thread builds it; the emitting threads claim positions in it.
 */
final class Plan {
    /** Indexes of targets. Never written after construction. */
    final int[] picks;

    /** Where the repetition starts: a probe at the front is sent only once. */
    final int loopStart;

    /** How many positions one claim takes. Above 1 only at rates where threads would fight over the counter. */
    final int block;

    private final AtomicLong claimed = new AtomicLong();

    Plan(int[] picks, int loopStart, int block) {
        this.picks = picks;
        this.loopStart = loopStart;
        this.block = block;
    }

    /** Claims the next {@link #block} positions, and returns where the first is in {@link #picks}. */
    int claim() {
        long position = claimed.getAndAdd(block);
        return (int) (position < picks.length ? position : loopStart + (position - loopStart) % loopLength());
    }

    long claimed() {
        return claimed.get();
    }

    int loopLength() {
        return picks.length - loopStart;
    }
}
