package org.apache.storm.jitter.web;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.jitter.view.NimbusLink;
import org.apache.storm.thrift.TException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The page's only client of Nimbus. One thread polls, and viewers on any thread take the latest snapshot. */
final class ClusterWatch {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterWatch.class);

    private static final int ROUND_MILLIS = 1000;

    /** A Nimbus that has kept a call waiting for this long is away, although the call has not failed yet. */
    private static final int PATIENCE_MILLIS = 5000;

    /** Storm's client logs each attempt to connect. */
    private static final int RETRY_MILLIS = 3000;

    private static final long NOT_WAITING = Long.MAX_VALUE;

    private final NimbusLink link;
    private final LongSupplier clockMillis;
    private Map<String, TopologyWatch> watches = Map.of();
    private volatile Round latest;
    private volatile long waitingSince = NOT_WAITING;

    ClusterWatch(NimbusLink link, LongSupplier clockMillis) {
        this.link = link;
        this.clockMillis = clockMillis;
        this.latest = new Round(Snapshot.EMPTY, now(), "Nimbus has not answered yet.");
    }

    long now() {
        return clockMillis.getAsLong();
    }

    Snapshot snapshot() {
        Round round = latest;
        long now = now();
        String away = round.failure == null && now - PATIENCE_MILLIS > waitingSince ? link.away() : round.failure;
        return round.snapshot.aged(away, (now - round.at) / 1000);
    }

    /** Does one round, and returns how long to rest: a slow one too leaves Nimbus a fifth of the time. */
    long poll() {
        long start = now();
        try {
            latest = new Round(read(), start, null);
            long took = now() - start;
            return Math.max(ROUND_MILLIS - took, took / 4);
        } catch (TException | RuntimeException e) {
            if (latest.failure == null) {
                LOG.warn("Cannot read the cluster. Trying again every {} ms.", RETRY_MILLIS, e);
            }
            latest = new Round(latest.snapshot, latest.at, link.lost(e));
            return RETRY_MILLIS;
        } finally {
            waitingSince = NOT_WAITING;
        }
    }

    private Snapshot read() throws TException {
        waitingSince = now();
        ClusterSummary cluster = link.cluster();
        Map<String, TopologyWatch> alive = new HashMap<>();
        List<Snapshot.Topology> topologies = new ArrayList<>();
        for (TopologySummary summary : cluster.get_topologies()) {
            long now = now();
            waitingSince = now;
            TopologyWatch watch = watches.get(summary.get_id());
            if (watch == null) {
                watch = new TopologyWatch(summary, now);
            }
            alive.put(summary.get_id(), watch);
            topologies.add(watch.poll(link.nimbus(), summary, now));
        }
        watches = alive;
        return Snapshot.of(cluster, topologies);
    }

    private record Round(
            Snapshot snapshot, long at, @Nullable String failure) {}
}
