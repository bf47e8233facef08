package org.apache.storm.fastpath;

import java.util.Arrays;
import java.util.List;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/**
 * The index that a fields grouping chooses, without looking up names or copying values. Every ack is routed by one. It
 * must equal stock's, or stock and patched workers would send one key to two tasks.
 */
public final class FieldsHash {
    private final int[] positions;

    public FieldsHash(Fields all, Fields chosen) {
        positions = chosen.toList().stream().mapToInt(all::fieldIndex).toArray();
    }

    public int indexOf(List<?> values, int tasks) {
        if (tasks == 1) {
            return 0;
        }
        int hash = 1;
        for (int position : positions) {
            hash = 31 * hash + hashOf(values.get(position));
        }
        return Math.floorMod(hash, tasks);
    }

    /** What one element adds to {@link Arrays#deepHashCode}. */
    private static int hashOf(@Nullable Object value) {
        if (value == null) {
            return 0;
        }
        return value.getClass().isArray() ? Arrays.deepHashCode(new Object[] {value}) - 31 : value.hashCode();
    }
}
