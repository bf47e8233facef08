package org.apache.storm.jitter.report;

import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.storm.generated.ClusterWorkerHeartbeat;
import org.apache.storm.generated.ExecutorInfo;
import org.apache.storm.generated.ExecutorSpecificStats;
import org.apache.storm.generated.ExecutorStats;
import org.apache.storm.generated.SpoutStats;
import org.apache.storm.shade.com.google.common.primitives.Ints;

/**
 * Carries an encoded report in a worker heartbeat, as the statistics of an executor that cannot exist. Nimbus looks
 * up only the executors that it assigned, so a stock one never sees the entry, and the Thrift schema stays as it is.
 */
public final class HeartbeatEntry {
    /** Real task ids are positive, and -1 is the system executor. */
    private static final int NO_SUCH_TASK = -1889;

    private static final String KEY = "jitter";

    /** The carrier holds whole numbers, so rates are in thousandths. */
    private static final double INFLOW_SCALE = 1000;

    private HeartbeatEntry() {}

    public static void put(ClusterWorkerHeartbeat beat, byte[] report) {
        Map<String, Map<String, Long>> carrier =
                Map.of(KEY, Map.of(Base64.getEncoder().encodeToString(report), 0L));
        ExecutorSpecificStats none = ExecutorSpecificStats.spout(new SpoutStats(Map.of(), Map.of(), Map.of()));
        beat.put_to_executor_stats(executor(), new ExecutorStats(carrier, Map.of(), none, 1));
    }

    /** Adds each task's {@link Inflow} to the entry that {@link #put} made. Only the tools read it. */
    public static void putInflow(ClusterWorkerHeartbeat beat, Map<Integer, Double> perSecond) {
        Map<String, Long> carrier = new HashMap<>();
        perSecond.forEach((task, rate) -> carrier.put(task.toString(), Math.round(rate * INFLOW_SCALE)));
        Objects.requireNonNull(beat.get_executor_stats().get(executor())).set_transferred(Map.of(KEY, carrier));
    }

    /** Tuples a second by task. What is missing or damaged is left out. */
    public static Map<Integer, Double> inflow(ClusterWorkerHeartbeat beat) {
        Map<Integer, Double> perSecond = new HashMap<>();
        Optional.ofNullable(beat.get_executor_stats().get(executor()))
                .map(stats -> stats.get_transferred().get(KEY))
                .orElse(Map.of())
                .forEach((name, scaled) -> {
                    Integer task = Ints.tryParse(name);
                    if (task != null && scaled >= 0) {
                        perSecond.put(task, scaled / INFLOW_SCALE);
                    }
                });
        return perSecond;
    }

    /** Empty for a stock worker's heartbeat. Throws an {@link IllegalArgumentException} for a damaged entry. */
    public static Optional<byte[]> get(ClusterWorkerHeartbeat beat) {
        return text(beat).map(Base64.getDecoder()::decode);
    }

    /** The same, in Base64. */
    public static Optional<String> text(ClusterWorkerHeartbeat beat) {
        return Optional.ofNullable(beat.get_executor_stats().get(executor()))
                .map(stats -> stats.get_emitted().get(KEY))
                .flatMap(carrier -> carrier.keySet().stream().findAny());
    }

    private static ExecutorInfo executor() {
        return new ExecutorInfo(NO_SUCH_TASK, NO_SUCH_TASK);
    }
}
