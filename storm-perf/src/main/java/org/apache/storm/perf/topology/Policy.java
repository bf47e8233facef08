package org.apache.storm.perf.topology;

import java.util.Locale;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.jitter.JitterSettings;
import org.apache.storm.topology.BoltDeclarer;

/** A way to spread tuples over tasks. */
public enum Policy {
    /** Storm's default, which is load-aware and prefers the sender's own worker. */
    SHUFFLE,
    ROUND_ROBIN,
    /** Shuffle with short queues, and quick to leave the sender's worker. */
    TUNED,
    /** See {@link Storm3Model}. All workers must be on one host. */
    STORM3_MODEL,
    JITTER_AWARE,
    /** Jitter-aware without the fast lane. */
    HEARTBEAT_ONLY;

    /** Whether it needs this distribution's workers. */
    public boolean isOurs() {
        return this == JITTER_AWARE || this == HEARTBEAT_ONLY;
    }

    Map<String, Object> settings() {
        return switch (this) {
            case SHUFFLE, STORM3_MODEL, JITTER_AWARE -> Map.of();
            case ROUND_ROBIN -> Map.of(Config.TOPOLOGY_DISABLE_LOADAWARE_MESSAGING, true);
            case TUNED ->
                Map.of(
                        Config.TOPOLOGY_EXECUTOR_RECEIVE_BUFFER_SIZE, 64,
                        Config.TOPOLOGY_LOCALITYAWARE_HIGHER_BOUND, 0.02,
                        Config.TOPOLOGY_LOCALITYAWARE_LOWER_BOUND, 0.01);
            case HEARTBEAT_ONLY -> Map.of(JitterSettings.REPORT_MILLIS, 0);
        };
    }

    void connect(BoltDeclarer bolt, String source) {
        if (isOurs()) {
            bolt.jitterAwareGrouping(source);
        } else if (this == STORM3_MODEL) {
            bolt.customGrouping(source, new Storm3Model());
        } else {
            bolt.shuffleGrouping(source);
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
