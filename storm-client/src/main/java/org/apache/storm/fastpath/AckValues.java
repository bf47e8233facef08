package org.apache.storm.fastpath;

import java.util.AbstractList;
import java.util.Objects;
import java.util.RandomAccess;

/**
 * The values of a tuple to or from an acker, in one object where stock has up to five. There are three such tuples for
 * each of a spout's, and every cache line that they take must pass from one core to another.
 */
public final class AckValues extends AbstractList<Object> implements RandomAccess {
    static final int NO_SPOUT = -1;

    final long root;
    final long value;
    final int spoutTask;

    /** An ack with its checksum, or an acker's answer with its latency. */
    public AckValues(long root, long value) {
        this(root, value, NO_SPOUT);
    }

    /** The start of a tree. */
    public AckValues(long root, long value, int spoutTask) {
        this.root = root;
        this.value = value;
        this.spoutTask = spoutTask;
    }

    @Override
    public int size() {
        return spoutTask == NO_SPOUT ? 2 : 3;
    }

    @Override
    public Object get(int index) {
        return switch (Objects.checkIndex(index, size())) {
            case 0 -> root;
            case 1 -> value;
            default -> spoutTask;
        };
    }
}
