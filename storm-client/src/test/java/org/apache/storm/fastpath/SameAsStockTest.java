package org.apache.storm.fastpath;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.RotatingMap;
import org.apache.storm.utils.TupleUtils;

/** Each stand-in against the stock class that it stands in for. */
class SameAsStockTest {
    @Property(tries = 50, seed = "1889")
    void pendingTreesAreFoundAndExpireAlike(@ForAll long seed, @ForAll @IntRange(min = 2, max = 4) int buckets) {
        SplittableRandom random = new SplittableRandom(seed);
        long[] ids = random.longs(200).toArray();
        ids[0] = 0;
        Map<Long, Integer> expiredInStock = new HashMap<>();
        Map<Long, Integer> expired = new HashMap<>();
        RotatingMap<Long, Integer> stock = new RotatingMap<>(buckets, expiredInStock::put);
        RotatingMap<Long, Integer> ours = new RootIdMap<>(buckets, id -> id, expired::put);
        for (int step = 0; step < 2000; step++) {
            long id = ids[random.nextInt(ids.length)];
            if (random.nextInt(100) == 0) {
                assertThat(ours.rotate()).isEqualTo(stock.rotate());
            } else if (random.nextInt(3) == 0) {
                assertThat(ours.remove(id)).isEqualTo(stock.remove(id));
            } else {
                assertThat(ours.get(id)).isEqualTo(stock.get(id));
                assertThat(ours.containsKey(id)).isEqualTo(stock.containsKey(id));
                ours.put(id, step);
                stock.put(id, step);
            }
            assertThat(ours.size()).isEqualTo(stock.size());
        }
        assertThat(expired).isNotEmpty().isEqualTo(expiredInStock);
    }

    @Property(tries = 500, seed = "1889")
    void aKeyGoesToTheSameTask(@ForAll long seed, @ForAll @IntRange(min = 1, max = 1001) int tasks) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Object> kinds = Arrays.asList(
                null,
                seed,
                "key" + seed,
                random.nextDouble(),
                List.of(seed, "a"),
                new byte[] {(byte) seed, 1},
                random.longs(3).toArray(),
                new Object[] {"a", new int[] {(int) seed}, null});
        Fields all = new Fields("a", "b", "c", "d");
        List<Object> values = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (String name : all) {
            values.add(kinds.get(random.nextInt(kinds.size())));
            if (names.isEmpty() || random.nextBoolean()) {
                names.add(random.nextInt(names.size() + 1), name);
            }
        }
        Fields chosen = new Fields(names);
        assertThat(new FieldsHash(all, chosen).indexOf(values, tasks))
                .isEqualTo(TupleUtils.chooseTaskIndex(all.select(chosen, values), tasks));
    }

    @Property(tries = 100, seed = "1889")
    void anEmitsTargetsAreAllThatWereChosen(@ForAll @Size(max = 3) List<@Size(max = 3) List<Integer>> choices) {
        List<Integer> all = choices.stream().flatMap(List::stream).toList();
        assertThat(gather(choices, new AckValues(1, 2))).isEqualTo(all);
        List<Integer> forUsers = gather(choices, new Values(1L, 2L));
        assertThat(forUsers).isExactlyInstanceOf(ArrayList.class).isEqualTo(all);
    }

    private static List<Integer> gather(List<List<Integer>> choices, List<Object> values) {
        List<Integer> targets = Targets.none(values);
        for (List<Integer> chosen : choices) {
            targets = Targets.add(targets, List.copyOf(chosen), values);
        }
        return targets;
    }
}
