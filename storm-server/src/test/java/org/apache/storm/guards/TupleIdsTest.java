package org.apache.storm.guards;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.storm.tuple.MessageId;
import org.junit.jupiter.api.Test;

/** Whoever can foretell a tuple tree's ids can ack or fail it. */
class TupleIdsTest {
    private static final int IDS = 200_000;

    @Test
    void idsDoNotFollowFromTheExecutorsGenerator() {
        Random ofExecutor = new Random(1);

        assertThat(LongStream.generate(() -> MessageId.generateId(ofExecutor)).limit(1000))
                .doesNotContainAnyElementsOf(new Random(1).longs(1000).boxed().toList());
    }

    @Compatible
    @Test
    void threadsThatShareAnExecutorGetDistinctIdsThatUseEveryBit() {
        Random ofExecutor = new Random();
        long[] ids = IntStream.range(0, IDS)
                .parallel()
                .mapToLong(i -> MessageId.generateId(ofExecutor))
                .toArray();

        assertThat(LongStream.of(ids).distinct().count()).isEqualTo(IDS);
        for (int bit = 0; bit < Long.SIZE; bit++) {
            long mask = 1L << bit;
            // Over twenty standard deviations either way.
            assertThat(LongStream.of(ids).filter(id -> (id & mask) != 0).count())
                    .isBetween(IDS / 2 - 5000L, IDS / 2 + 5000L);
        }
    }
}
