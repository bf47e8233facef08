package org.apache.storm.jitter.control;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.storm.generated.ClusterWorkerHeartbeat;
import org.apache.storm.generated.NodeInfo;
import org.apache.storm.jitter.measure.ExecutorWatcher;
import org.apache.storm.jitter.report.ReportOutlet;
import org.apache.storm.jitter.route.Routes;
import org.apache.storm.messaging.IConnection;

/** A simulated worker process around the real control loop, with a clock of its own. */
final class SimWorker implements ReportOutlet {
    private static final long BEAT_CHECK_NANOS = 100 * SimCluster.MS;

    final NodeInfo slot;
    final Routes routes;
    final Map<NodeInfo, IConnection> connections = new HashMap<>();
    boolean dead;
    boolean stock;
    long frozenUntil;

    private final SimCluster cluster;
    private final long clockOffset;
    private ControlLoop loop;
    private long wakeUps;

    SimWorker(int index, SimCluster cluster) {
        this.cluster = cluster;
        slot = new NodeInfo("host-" + index, Set.of(6700L));
        clockOffset = cluster.random.nextLong();
        routes = new Routes(cluster.random.split(), this::clock);
    }

    long clock() {
        return cluster.time.now() + clockOffset;
    }

    /** Runs something inside this process, which must wait while the process is frozen. */
    void after(long nanos, Runnable action) {
        cluster.time.after(nanos, () -> {
            if (cluster.time.now() < frozenUntil) {
                after(frozenUntil - cluster.time.now(), action);
            } else {
                action.run();
            }
        });
    }

    void start(List<ExecutorWatcher> watchers, long reportNanos) {
        WorkerLinks links = new WorkerLinks(
                cluster.workers.size(), new SimLink(this), () -> cluster.placement, () -> connections, cluster::beatOf);
        Reporter reporter =
                new Reporter(watchers, links, !watchers.isEmpty(), reportNanos, cluster.random.nextLong(), clock());
        loop = new ControlLoop(reporter, routes, links, this::clock, () -> wakeAfter(0));
        wakeAfter(cluster.random.nextLong(10 * SimCluster.MS));
        after(cluster.random.nextLong(SimCluster.SECOND), () -> checkBeat(reporter));
        after(cluster.random.nextLong(SimCluster.SECOND), () -> poll(new HeartbeatReader(links, loop.peers())));
    }

    @Override
    public int audience() {
        return cluster.workers.size() - 1;
    }

    @Override
    public void publish(byte[] report) {
        if (dead || stock) {
            return;
        }
        byte[] frame = cluster.wire.apply(report);
        for (SimWorker peer : cluster.workers) {
            if (peer != this && frame != null) {
                cluster.frameSent(frame.length);
                SimLink link = (SimLink) peer.connections.get(slot);
                if (link.inlet.audience() > 0) {
                    peer.after(cluster.wireNanos + cluster.reportDelayNanos, () -> link.inlet.publish(frame));
                }
            }
        }
    }

    private void wakeAfter(long nanos) {
        long wakeUp = ++wakeUps;
        after(nanos, () -> {
            if (wakeUp == wakeUps) {
                wakeAfter(loop.turn(clock()) - clock());
            }
        });
    }

    private void checkBeat(Reporter reporter) {
        if (!dead && !stock && reporter.isBeatDue(clock())) {
            ClusterWorkerHeartbeat beat = new ClusterWorkerHeartbeat();
            reporter.attachTo(beat, clock());
            cluster.store(slot, beat);
        }
        after(BEAT_CHECK_NANOS, () -> checkBeat(reporter));
    }

    private void poll(HeartbeatReader reader) {
        after(reader.poll(clock()) - clock(), () -> poll(reader));
    }
}
