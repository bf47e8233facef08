package org.apache.storm.jitter.measure;

import java.util.concurrent.atomic.AtomicLongArray;

/**
 * The counters that an executor writes for every tuple. It is their only writer, and the control thread only needs
 * to see them eventually, so the accesses are opaque: no fence and no atomic instruction.
 */
final class Progress {
    /** Unused longs on both sides, which keep whatever the producers read off these cache lines. */
    private static final int PADDING = 8;

    private static final int STEPS = PADDING;
    private static final int FIRST_TASK = STEPS + 1;

    private final AtomicLongArray counters;

    Progress(int tasks) {
        counters = new AtomicLongArray(FIRST_TASK + tasks + PADDING);
    }

    /** Marks the start or the end of a call. */
    void step() {
        increment(STEPS);
    }

    void received(int taskIndex) {
        increment(FIRST_TASK + taskIndex);
    }

    /** Odd while a call is under way. */
    long steps() {
        return counters.getOpaque(STEPS);
    }

    long receivedBy(int taskIndex) {
        return counters.getOpaque(FIRST_TASK + taskIndex);
    }

    private void increment(int slot) {
        counters.setOpaque(slot, counters.getPlain(slot) + 1);
    }
}
