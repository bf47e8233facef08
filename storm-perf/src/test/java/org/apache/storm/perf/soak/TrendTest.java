package org.apache.storm.perf.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TrendTest {
    @Test
    void aWarmUpAndASpikeAreNoLeak() {
        Trend trend = Trend.of(List.of(5L, 20L, 39L, 40L, 40L, 41L, 40L, 40L, 40L, 90L, 40L, 41L));
        assertThat(trend).isEqualTo(new Trend(40, 41));
        assertThat(trend.isFlat(0)).isTrue();
    }

    @Test
    void oneMoreAtEachSampleIsALeak() {
        assertThat(Trend.of(LongStream.range(100, 140).boxed().toList()).isFlat(3))
                .isFalse();
    }
}
