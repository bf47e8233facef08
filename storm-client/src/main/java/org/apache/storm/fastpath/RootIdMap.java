package org.apache.storm.fastpath;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import org.apache.storm.shade.io.netty.util.collection.LongObjectHashMap;
import org.apache.storm.utils.RotatingMap;
import org.jspecify.annotations.Nullable;

/**
 * The pending tuple trees of a spout or an acker, in tables of plain longs: no entry is allocated, and no lookup
 * follows a pointer to a key that another core wrote. Keys are {@link Long}s, and no value is null. For one thread.
 */
public final class RootIdMap<K, V> extends RotatingMap<K, V> {
    /** The newest comes first. */
    private final List<LongObjectHashMap<V>> generations = new ArrayList<>();

    private final LongFunction<K> box;
    private final ExpiredCallback<K, V> onExpiry;

    public RootIdMap(int buckets, LongFunction<K> box, ExpiredCallback<K, V> onExpiry) {
        super(buckets);
        this.box = box;
        this.onExpiry = onExpiry;
        while (generations.size() < buckets) {
            generations.add(new LongObjectHashMap<>());
        }
    }

    @Override
    public Map<K, V> rotate() {
        Map<K, V> expired = new HashMap<>();
        for (var entry : generations.remove(generations.size() - 1).entries()) {
            expired.put(box.apply(Long.reverse(entry.key())), entry.value());
        }
        generations.add(0, new LongObjectHashMap<>());
        expired.forEach(onExpiry::expire);
        return expired;
    }

    @Override
    public boolean containsKey(K key) {
        return get(key) != null;
    }

    @Override
    @SuppressWarnings("NullAway") // Storm returns null too, without saying so.
    public @Nullable V get(K key) {
        long slot = spread(key);
        V value = null;
        for (int i = 0; value == null && i < generations.size(); i++) {
            LongObjectHashMap<V> table = generations.get(i);
            value = table.isEmpty() ? null : table.get(slot);
        }
        return value;
    }

    @Override
    public void put(K key, V value) {
        long slot = spread(key);
        if (generations.get(0).put(slot, value) == null) {
            removeFrom(1, slot);
        }
    }

    @Override
    @SuppressWarnings("NullAway") // Storm returns null too, without saying so.
    public @Nullable V remove(K key) {
        return removeFrom(0, spread(key));
    }

    @Override
    public int size() {
        int size = 0;
        for (int i = 0; i < generations.size(); i++) {
            size += generations.get(i).size();
        }
        return size;
    }

    private @Nullable V removeFrom(int generation, long slot) {
        V value = null;
        for (int i = generation; value == null && i < generations.size(); i++) {
            LongObjectHashMap<V> table = generations.get(i);
            value = table.isEmpty() ? null : table.remove(slot);
        }
        return value;
    }

    /** The low bits of an id's hash choose its acker, so there they are all alike, and must not choose its slot. */
    private static long spread(Object key) {
        return Long.reverse((Long) key);
    }
}
