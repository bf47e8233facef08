package org.apache.storm.utils;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.slf4j.helpers.NOPLogger;

class RepeatedFaultTest {
    private int second;

    @Test
    void countsEveryFaultAndDescribesOneInTenSeconds() {
        RepeatedFault fault = new RepeatedFault(NOPLogger.NOP_LOGGER, () -> TimeUnit.SECONDS.toNanos(second));
        List<Integer> described = new ArrayList<>();
        for (second = 3; second < 30; second++) {
            fault.occurred(() -> String.valueOf(described.add(second)), null);
        }
        assertThat(described).containsExactly(3, 13, 23);
        assertThat(fault.count()).isEqualTo(27);
    }
}
