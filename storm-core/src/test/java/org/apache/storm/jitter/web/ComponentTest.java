package org.apache.storm.jitter.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.storm.generated.ErrorInfo;
import org.apache.storm.generated.ExecutorInfo;
import org.apache.storm.generated.ExecutorSpecificStats;
import org.apache.storm.generated.ExecutorStats;
import org.apache.storm.generated.ExecutorSummary;
import org.apache.storm.generated.SpoutStats;
import org.apache.storm.generated.TopologyInfo;
import org.junit.jupiter.api.Test;

class ComponentTest {
    @Test
    void executorsAddUpAndAComponentThatNeverRanKeepsItsError() {
        List<ExecutorSummary> executors = List.of(
                spout(1, 300, 10), spout(2, 100, 30), new ExecutorSummary(new ExecutorInfo(3, 5), "a", "host", 1, 0));
        Map<String, List<ErrorInfo>> errors =
                Map.of("a", List.of(new ErrorInfo("crashed", 7)), "spout", List.of(), "__acker", List.of());
        TopologyInfo info = new TopologyInfo("t-1", "t", 0, executors, "ACTIVE", errors);
        assertThat(Component.allOf(info, Set.of("spout")))
                .containsExactly(
                        new Component("spout", true, 2, 2, 410, 400, 2, 15.0, null),
                        new Component("a", false, 1, 3, 0, 0, 0, null, new Component.LastError("crashed", "", 0, 7)));
    }

    @Test
    void anErrorLosesItsPasswordsAndItsExcess() {
        String text = "amqp://me:p4ss@mq and jdbc:mariadb://db/a?password=p4ss&x=1 " + "x".repeat(100_000);
        assertThat(Component.LastError.of(new ErrorInfo(text, 7)).text())
                .doesNotContain("p4ss")
                .contains("@mq", "&x=1")
                .hasSize(8000);
    }

    private static ExecutorSummary spout(int task, long acked, double millis) {
        SpoutStats own = new SpoutStats(allTime(acked), allTime(1L), allTime(millis));
        ExecutorSummary executor = new ExecutorSummary(new ExecutorInfo(task, task), "spout", "host", 1, 0);
        executor.set_stats(new ExecutorStats(allTime(acked + 5), Map.of(), ExecutorSpecificStats.spout(own), 1));
        return executor;
    }

    private static <V> Map<String, Map<String, V>> allTime(V value) {
        return Map.of(":all-time", Map.of("default", value, "__ack_init", value), "600", Map.of("default", value));
    }
}
