package org.apache.storm.grouping;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.Test;

class JitterAwareStreamGroupingTest {
    private static final List<Integer> TASKS = List.of(3, 4, 8, 9, 11);

    @Test
    void withoutDataItSpreadsEvenly() {
        CustomStreamGrouping grouping = prepared(new JitterAwareStreamGrouping());
        Map<List<Integer>, Long> counts = IntStream.range(0, 1000)
                .mapToObj(i -> grouping.chooseTasks(1, List.of()))
                .collect(Collectors.groupingBy(choice -> choice, Collectors.counting()));
        assertThat(counts).isEqualTo(TASKS.stream().collect(Collectors.toMap(List::of, task -> 200L)));
    }

    @Test
    void withoutDataEachGrouperStartsAtRandom() {
        assertThat(Stream.generate(
                                () -> prepared(new JitterAwareStreamGrouping()).chooseTasks(1, List.of()))
                        .limit(500)
                        .distinct())
                .hasSameSizeAs(TASKS);
    }

    @Test
    void serializesToTheSameBytesWhetherOrNotItWasUsed() {
        byte[] bytes = Utils.javaSerialize(prepared(new JitterAwareStreamGrouping()));
        assertThat(bytes).isEqualTo(Utils.javaSerialize(new JitterAwareStreamGrouping()));
        CustomStreamGrouping copy = prepared(Utils.javaDeserialize(bytes, CustomStreamGrouping.class));
        assertThat(copy.chooseTasks(1, List.of())).hasSize(1).isSubsetOf(TASKS);
    }

    private static CustomStreamGrouping prepared(CustomStreamGrouping grouping) {
        grouping.prepare(null, new GlobalStreamId("spout", "default"), TASKS);
        return grouping;
    }
}
