package org.apache.storm.jitter.control;

import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.apache.storm.daemon.worker.WorkerState;
import org.apache.storm.generated.NodeInfo;
import org.apache.storm.jitter.report.PeerReports;
import org.apache.storm.jitter.report.ReportCodec;
import org.apache.storm.jitter.report.ReportInlet;
import org.apache.storm.jitter.report.Sighting;
import org.apache.storm.messaging.IConnection;
import org.jspecify.annotations.Nullable;

/**
 * Another worker that hosts targets. The transport's thread and the heartbeat reader each leave their latest bytes
 * here, and the control thread does everything else.
 */
final class Peer {
    final NodeInfo slot;
    final IConnection connection;

    private final LongSupplier clock;
    private final Consumer<byte[]> listener;
    private final AtomicReference<@Nullable Arrival> frame = new AtomicReference<>();
    private final AtomicReference<@Nullable Arrival> beat = new AtomicReference<>();
    private final PeerReports reports = new PeerReports();
    private final FailureLog unreadable;
    private boolean connected;
    private volatile boolean needsHeartbeat;

    Peer(NodeInfo slot, IConnection connection, LongSupplier clock, Runnable onNews) {
        this.slot = slot;
        this.connection = connection;
        this.clock = clock;
        this.unreadable = new FailureLog("Cannot read the jitter report of " + slot + ", so it gets an even share.");
        this.listener = bytes -> {
            frame.set(new Arrival(bytes, clock.getAsLong()));
            onNews.run();
        };
        connection.reportInlet().ifPresent(inlet -> inlet.subscribe(listener));
    }

    /** For the heartbeat reader. */
    boolean needsHeartbeat() {
        return needsHeartbeat;
    }

    /** For the heartbeat reader. */
    void offerBeat(byte[] report) {
        beat.set(new Arrival(report, clock.getAsLong()));
    }

    /** Takes in what has arrived. {@code pausedNanos} is how long the control thread overslept. */
    void absorb(long now, long pausedNanos) {
        Arrival newFrame = frame.getAndSet(null);
        Arrival newBeat = beat.getAndSet(null);
        connected = WorkerState.isConnectionReady(connection);
        if (connected) {
            reports.excuse(pausedNanos);
            try {
                if (newFrame != null) {
                    reports.onFrame(ReportCodec.decode(newFrame.bytes), newFrame.at);
                }
                if (newBeat != null) {
                    reports.onBeat(ReportCodec.decode(newBeat.bytes), newBeat.at);
                }
            } catch (IllegalArgumentException e) {
                reports.onUnreadable();
                unreadable.log(e, now);
            }
        } else {
            reports.onDisconnected(now);
            connection.reportInlet().ifPresent(ReportInlet::reconnect);
        }
        needsHeartbeat = connected && reports.needsHeartbeat(now);
    }

    Sighting sight(int task, long now) {
        return connected ? reports.sight(task, now) : Sighting.Blank.DOWN;
    }

    long reportAgeNanos(long now) {
        return reports.ageNanos(now);
    }

    void close() {
        connection.reportInlet().ifPresent(inlet -> inlet.unsubscribe(listener));
    }

    private static final class Arrival {
        final byte[] bytes;
        final long at;

        Arrival(byte[] bytes, long at) {
            this.bytes = bytes;
            this.at = at;
        }
    }
}
