package org.apache.storm.fastpath;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.storm.metrics2.StormMetricRegistry;
import org.apache.storm.policy.WaitStrategyPark;
import org.apache.storm.utils.JCQueue;
import org.junit.jupiter.api.Test;

class ArrivalRateTest {
    @Test
    void growthCountsEachEventOnce() {
        long[] total = {5};
        Growth growth = new Growth(() -> total[0]);
        assertThat(growth.getAsLong()).isEqualTo(5);
        assertThat(growth.getAsLong()).isZero();
        total[0] = 8;
        assertThat(growth.getAsLong()).isEqualTo(3);
    }

    @Test
    void everyTaskOfAQueueShowsItsArrivalsThoughNoneIsConsumed() {
        StormMetricRegistry registry = new StormMetricRegistry();
        try (JCQueue queue =
                new JCQueue("q", "q", 16, 0, 1, new WaitStrategyPark(), "t", "c", List.of(1, 2), 1, registry)) {
            assertThat(rates(registry)).containsExactly(0.0, 0.0);
            queue.tryPublish("tuple");
            assertThat(rates(registry)).hasSize(2).allMatch(rate -> rate > 0);
        }
    }

    private static List<Double> rates(StormMetricRegistry registry) {
        return registry.getRegistry().getGauges((name, metric) -> name.endsWith("arrival_rate_secs")).values().stream()
                .map(gauge -> (Double) gauge.getValue())
                .toList();
    }
}
