package org.apache.storm.jitter.web;

import com.google.common.base.Ascii;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.storm.generated.BoltStats;
import org.apache.storm.generated.ErrorInfo;
import org.apache.storm.generated.ExecutorStats;
import org.apache.storm.generated.ExecutorSummary;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.SpoutStats;
import org.apache.storm.generated.TopologyInfo;
import org.apache.storm.utils.Secrets;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Storm's own statistics of a spout or a bolt, since its workers started. They are added up here, because Nimbus's
 * topology page leaves out a component whose workers keep crashing, and its error with it.
 *
 * @param latencyMillis a spout's complete latency, or a bolt's execute latency; null before the first sample
 */
record Component(
        String id,
        boolean spout,
        int executors,
        int tasks,
        long emitted,
        long acked,
        long failed,
        @Nullable Double latencyMillis,
        @Nullable LastError lastError) {
    /** The spouts first. */
    static List<Component> allOf(TopologyInfo info, Set<String> spouts) {
        Map<String, List<ExecutorSummary>> executors =
                info.get_executors().stream().collect(Collectors.groupingBy(ExecutorSummary::get_component_id));
        // Every component has a list of errors, also before it is scheduled.
        return info.get_errors().entrySet().stream()
                .filter(errors -> !Utils.isSystemId(errors.getKey()))
                .map(errors -> of(
                        errors.getKey(),
                        spouts.contains(errors.getKey()),
                        executors.getOrDefault(errors.getKey(), List.of()),
                        errors.getValue().isEmpty()
                                ? null
                                : LastError.of(errors.getValue().get(0))))
                .sorted(Comparator.comparing((Component it) -> !it.spout).thenComparing(Component::id))
                .toList();
    }

    private static Component of(String id, boolean spout, List<ExecutorSummary> executors, @Nullable LastError error) {
        Totals totals = new Totals();
        int tasks = 0;
        for (ExecutorSummary executor : executors) {
            tasks += executor.get_executor_info().get_task_end()
                    - executor.get_executor_info().get_task_start()
                    + 1;
            if (executor.is_set_stats()) {
                totals.add(executor.get_stats());
            }
        }
        Double latency = totals.timed == 0 ? null : totals.millis / totals.timed;
        return new Component(
                id, spout, executors.size(), tasks, totals.emitted, totals.acked, totals.failed, latency, error);
    }

    /** The last error that one of a component's tasks reported. */
    record LastError(String text, String host, int port, long epochSeconds) {
        /** A stack trace fits. A longer text is cut, because every viewer fetches it each second. */
        private static final int MAX_CHARS = 8000;

        static LastError of(ErrorInfo error) {
            return new LastError(
                    Ascii.truncate(Secrets.maskText(error.get_error()), MAX_CHARS, "\n[cut short]"),
                    Objects.toString(error.get_host(), ""),
                    error.get_port(),
                    error.get_error_time_secs());
        }
    }

    /** Over the topology's own streams. */
    private static final class Totals {
        long emitted;
        long acked;
        long failed;
        long timed;
        double millis;

        void add(ExecutorStats stats) {
            emitted += sum(stats.get_emitted());
            if (stats.get_specific().is_set_spout()) {
                SpoutStats spout = stats.get_specific().get_spout();
                add(spout.get_acked(), spout.get_failed(), spout.get_acked(), spout.get_complete_ms_avg());
            } else {
                BoltStats bolt = stats.get_specific().get_bolt();
                add(bolt.get_acked(), bolt.get_failed(), bolt.get_executed(), bolt.get_execute_ms_avg());
            }
        }

        private <K> void add(
                Map<String, Map<K, Long>> acks,
                Map<String, Map<K, Long>> fails,
                Map<String, Map<K, Long>> counts,
                Map<String, Map<K, Double>> means) {
            acked += sum(acks);
            failed += sum(fails);
            allTime(counts).forEach((stream, count) -> {
                if (isOwn(stream)) {
                    timed += count;
                    millis += count * allTime(means).getOrDefault(stream, 0.0);
                }
            });
        }

        private static <K> long sum(Map<String, Map<K, Long>> windows) {
            return allTime(windows).entrySet().stream()
                    .filter(stream -> isOwn(stream.getKey()))
                    .mapToLong(Map.Entry::getValue)
                    .sum();
        }

        private static <K, V> Map<K, V> allTime(Map<String, Map<K, V>> windows) {
            return windows.getOrDefault(":all-time", Map.of());
        }

        private static boolean isOwn(Object stream) {
            return !Utils.isSystemId(stream instanceof GlobalStreamId input ? input.get_streamId() : stream.toString());
        }
    }
}
