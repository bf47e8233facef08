package org.apache.storm.jitter.control;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.apache.storm.Config;
import org.apache.storm.StormTimer;
import org.apache.storm.cluster.IStormClusterState;
import org.apache.storm.daemon.worker.WorkerState;
import org.apache.storm.executor.Executor;
import org.apache.storm.generated.ClusterWorkerHeartbeat;
import org.apache.storm.jitter.JitterEdges;
import org.apache.storm.jitter.JitterSettings;
import org.apache.storm.jitter.measure.ArrivalStamper;
import org.apache.storm.jitter.measure.ExecutorMeter;
import org.apache.storm.jitter.measure.ExecutorWatcher;
import org.apache.storm.jitter.route.Routes;
import org.apache.storm.utils.JCQueue;
import org.apache.storm.utils.ObjectReader;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The jitter machinery of one worker, as the hooks see it. The worker's starting thread creates it, asks for the
 * executors' meters, and starts it. Nothing is static, because LocalCluster runs many workers in one JVM.
 */
public final class JitterControl {
    private static final Logger LOG = LoggerFactory.getLogger(JitterControl.class);

    /** How often the heartbeat timer asks whether a beat is due. */
    private static final long BEAT_CHECK_MILLIS = 100;

    private final WorkerState worker;
    private final JitterSettings settings;
    private final WorkerLinks links;
    private final SplittableRandom random = new SplittableRandom(Utils.secureRandomLong());
    private final Routes routes = new Routes(random.split(), System::nanoTime);
    private final List<ExecutorWatcher> watchers = new ArrayList<>();
    private final List<LoopThread> threads = new ArrayList<>();
    private final FailureLog beatFailures = new FailureLog("Cannot put the jitter report into the heartbeat.");
    private boolean hostsTargets;
    private volatile Reporter reporter;
    private @Nullable ControlLoop loop;

    public JitterControl(WorkerState worker, IStormClusterState cluster) {
        Map<String, Object> conf = worker.getTopologyConf();
        this.worker = worker;
        this.settings = JitterSettings.read(conf, problem -> LOG.error("{} Using the default.", problem));
        this.links = new WorkerLinks(
                ObjectReader.getInt(conf.get(Config.TOPOLOGY_WORKERS), 1),
                worker.getReceiver(),
                worker.getWorkerTopologyContext().getTaskToNodePort()::get,
                worker.getCachedNodeToPortSocket()::get,
                slot -> cluster.getWorkerHeartbeat(
                        worker.getTopologyId(),
                        slot.get_node(),
                        slot.get_port_iterator().next()));
        // Until the start, and for good when measuring is off, heartbeats carry only the build's version.
        this.reporter = new Reporter(List.of(), links, false, 0, random.nextLong(), System.nanoTime());
        if (settings.enabled()) {
            worker.getUserSharedResources().put(Routes.RESOURCE, routes);
        }
    }

    /** The meter for a bolt executor that is being built, or null if it is not measured. */
    public @Nullable ExecutorMeter meterFor(Executor executor) {
        if (!settings.enabled() || Utils.isSystemId(executor.getComponentId())) {
            return null;
        }
        Map<String, Object> conf = executor.getTopoConf();
        boolean windowed = conf.get(Config.TOPOLOGY_BOLTS_WINDOW_LENGTH_COUNT) != null
                || conf.get(Config.TOPOLOGY_BOLTS_WINDOW_LENGTH_DURATION_MS) != null;
        ArrivalStamper stamper = new ArrivalStamper(
                System::nanoTime, () -> ThreadLocalRandom.current().nextInt());
        ExecutorMeter meter = new ExecutorMeter(
                executor.getTaskIds(), settings.gain(), executor.getPendingEmits()::isEmpty, windowed, stamper);
        JCQueue queue = executor.getReceiveQueue();
        queue.arrivalStamper = stamper;
        watchers.add(new ExecutorWatcher(meter, queue::size, System.nanoTime()));
        hostsTargets |= JitterEdges.isTarget(executor.getWorkerTopologyContext(), executor.getComponentId(), settings);
        return meter;
    }

    /** Starts the control thread, once the executors are built. {@code beat} writes a whole heartbeat. */
    public synchronized void start(StormTimer heartbeatTimer, Runnable beat) {
        if (!settings.enabled()) {
            return;
        }
        long reportNanos = TimeUnit.MILLISECONDS.toNanos(settings.reportMillis());
        reporter = new Reporter(watchers, links, hostsTargets, reportNanos, random.nextLong(), System.nanoTime());
        ControlLoop control = new ControlLoop(reporter, routes, links, System::nanoTime, this::wake);
        loop = control;
        threads.add(new LoopThread("jitter-control-" + worker.getPort(), control::turn, routes::spreadEvenly));
        JitterMetrics.registerTasks(
                worker.getMetricRegistry(),
                watchers.stream().flatMap(watcher -> watcher.tasks().stream()).toList(),
                worker.getWorkerTopologyContext()::getComponentId,
                reporter::latestTasks);
        if (!routes.isEmpty()) {
            JitterMetrics.registerSender(worker.getMetricRegistry(), control.peers()::oldestReportNanos);
            HeartbeatReader reader = new HeartbeatReader(links, control.peers());
            threads.add(new LoopThread("jitter-heartbeat-reader-" + worker.getPort(), reader::poll, () -> {}));
        }
        threads.forEach(LoopThread::start);
        heartbeatTimer.scheduleRecurringMs(BEAT_CHECK_MILLIS, BEAT_CHECK_MILLIS, () -> {
            if (reporter.isBeatDue(System.nanoTime())) {
                beat.run();
            }
        });
    }

    /** Adds the latest report to a heartbeat that is about to be written, and returns that heartbeat. */
    public ClusterWorkerHeartbeat withReport(ClusterWorkerHeartbeat beat) {
        long now = System.nanoTime();
        try {
            reporter.attachTo(beat, now);
        } catch (RuntimeException e) {
            beatFailures.log(e, now);
        }
        return beat;
    }

    public synchronized void stop() throws InterruptedException {
        for (LoopThread thread : threads) {
            thread.stop();
        }
        if (loop != null) {
            loop.peers().close();
        }
    }

    private void wake() {
        threads.get(0).wake();
    }
}
