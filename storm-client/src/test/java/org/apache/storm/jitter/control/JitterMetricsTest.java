package org.apache.storm.jitter.control;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.jitter.measure.TaskEstimate;
import org.apache.storm.metrics2.StormMetricRegistry;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class JitterMetricsTest {
    private final StormMetricRegistry registry = new StormMetricRegistry();

    @BeforeEach
    void start() {
        registry.start(Map.of(Config.STORM_ID, "t-1"), 6700);
    }

    @AfterEach
    void stop() {
        registry.stop();
    }

    @Test
    void eachTaskHasFiveGaugesThatFollowTheLatestReport() {
        List<TaskEstimate> latest = new ArrayList<>();
        JitterMetrics.registerTasks(registry, List.of(4, 9), task -> "bolt", () -> latest);
        assertThat(registry.getRegistry().getGauges()).hasSize(10);
        assertThat(values(9)).containsEntry("__received", 0L);

        latest.addAll(List.of(busyFor(4, 3_000_000), busyFor(9, 2_000_000_000)));
        assertThat(values(4)).containsEntry("__stall-time", 0.0);
        assertThat(values(9))
                .isEqualTo(Map.of(
                        "__transit-jitter", 1.5,
                        "__service-time", 5.0,
                        "__backlog", 12,
                        "__stall-time", 2000.0,
                        "__received", 77L));
    }

    @Test
    void aSenderHasOneHoweverManyItsTargets() {
        JitterMetrics.registerSender(registry, () -> 12_500_000);
        assertThat(values(-1)).isEqualTo(Map.of("__oldest-report-age", 12.5));
    }

    private Map<String, Object> values(int task) {
        Map<String, Object> values = new HashMap<>();
        registry.getTaskGauges(task).forEach((name, gauge) -> values.put(name, gauge.getValue()));
        return values;
    }

    private static TaskEstimate busyFor(int task, long nanos) {
        return new TaskEstimate(
                task,
                77,
                1,
                1_500_000,
                new TaskEstimate.Service(5_000_000, 0, 30, 0, 0),
                new TaskEstimate.Queue(true, 12, nanos, 0, 0));
    }
}
