package org.apache.storm.fastpath;

import java.util.function.LongSupplier;

/**
 * How much a total has grown since it was last asked. A queue's own index counts its arrivals, so its producers need
 * not fight over a second counter. The caller synchronizes.
 */
public final class Growth implements LongSupplier {
    private final LongSupplier total;
    private long seen;

    public Growth(LongSupplier total) {
        this.total = total;
    }

    @Override
    public long getAsLong() {
        long before = seen;
        seen = total.getAsLong();
        return seen - before;
    }
}
