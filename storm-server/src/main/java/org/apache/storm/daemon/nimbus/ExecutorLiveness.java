package org.apache.storm.daemon.nimbus;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.storm.generated.SupervisorWorkerHeartbeat;
import org.apache.storm.generated.SupervisorWorkerHeartbeats;
import org.apache.storm.shade.com.google.common.cache.Cache;
import org.apache.storm.shade.com.google.common.cache.CacheBuilder;
import org.apache.storm.utils.Time;

/** What Nimbus may conclude from a heartbeat, and from the lack of one. */
final class ExecutorLiveness {
    /** By supervisor. The expiry only forgets supervisors that have left. */
    private final Cache<String, Set<SupervisorWorkerHeartbeat>> lastReports =
            CacheBuilder.newBuilder().expireAfterWrite(Duration.ofHours(1)).build();

    private boolean leading;
    private int leadingSinceSecs;

    /**
     * The beats that were not in this supervisor's previous report. A supervisor reads beats from disk, and a stock
     * one repeats a dead worker's for as long as the file is there.
     */
    List<SupervisorWorkerHeartbeat> news(SupervisorWorkerHeartbeats report) {
        List<SupervisorWorkerHeartbeat> beats = report.get_worker_heartbeats();
        Set<SupervisorWorkerHeartbeat> before =
                lastReports.asMap().put(String.valueOf(report.get_supervisor_id()), new HashSet<>(beats));
        return beats.stream()
                .filter(beat -> before == null || !before.contains(beat))
                .toList();
    }

    /** Called before each round of scheduling. */
    synchronized void setLeading(boolean now) {
        if (now && !leading) {
            leadingSinceSecs = Time.currentTimeSecs();
        }
        leading = now;
    }

    /**
     * For how long after its launch an executor counts as alive without a beat. Only the leader gets beats, so a new
     * leader holds none dead until it has itself listened for a whole timeout.
     */
    synchronized int launchSecs(int configuredSecs, int timeoutSecs) {
        return leading && Time.deltaSecs(leadingSinceSecs) < timeoutSecs ? Integer.MAX_VALUE : configuredSecs;
    }
}
