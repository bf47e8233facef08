package org.apache.storm.jitter.control;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.storm.generated.ClusterWorkerHeartbeat;
import org.apache.storm.jitter.measure.ExecutorWatcher;
import org.apache.storm.jitter.measure.TaskEstimate;
import org.apache.storm.jitter.report.BeatPacer;
import org.apache.storm.jitter.report.FramePacer;
import org.apache.storm.jitter.report.HeartbeatEntry;
import org.apache.storm.jitter.report.Inflow;
import org.apache.storm.jitter.report.ReportCodec;
import org.apache.storm.jitter.report.ReportOutlet;
import org.apache.storm.jitter.report.WorkerReport;
import org.apache.storm.utils.VersionInfo;

/**
 * Takes this worker's report and hands it to both lanes. The control thread looks and publishes; Storm's heartbeat
 * timer asks whether to beat, and attaches the latest report to each beat.
 */
final class Reporter {
    /** The fast lane slows down so that one worker sends at most a frame in this time, however many listen. */
    private static final long FRAME_SPACING_NANOS = 1_000_000;

    /** The interval of a worker that routes by heartbeats, and by what it sees of its own tasks. */
    private static final long PLANNING_NANOS = 10_000_000;

    private final List<ExecutorWatcher> watchers;
    private final long incarnation;
    private final long reportNanos;
    private final Optional<ReportOutlet> fastLane;
    private final BeatPacer pacer;
    private final Inflow inflow;
    private final FramePacer frames;
    private volatile WorkerReport latest;

    /** {@code hostsTargets} says whether any jitter-aware edge ends in this worker. */
    Reporter(
            List<ExecutorWatcher> watchers,
            WorkerLinks links,
            boolean hostsTargets,
            long reportNanos,
            long incarnation,
            long now) {
        this.watchers = watchers;
        this.incarnation = incarnation;
        this.reportNanos = reportNanos;
        this.fastLane = hostsTargets && reportNanos > 0 ? links.server().reportOutlet() : Optional.empty();
        this.pacer = new BeatPacer(links.workers(), hostsTargets && fastLane.isEmpty() && links.workers() > 1, now);
        this.inflow = new Inflow(watchers.stream()
                .map(watcher -> watcher.tasks().size())
                .flatMap(tasks -> Collections.nCopies(tasks, tasks).stream())
                .toList());
        this.frames = new FramePacer(now);
        this.latest = new WorkerReport(VersionInfo.getVersion(), incarnation, now, pacer.intervalNanos(), List.of());
    }

    boolean hasFastLane() {
        return fastLane.isPresent();
    }

    /** How often the tasks are looked at. */
    long tickNanos() {
        return reportNanos > 0 ? reportNanos : PLANNING_NANOS;
    }

    /** The tick, or more when that many workers listen to this one, or it to them. */
    long intervalNanos(int peers) {
        int audience = fastLane.map(ReportOutlet::audience).orElse(0);
        return Math.max(tickNanos(), Math.max(audience, peers) * FRAME_SPACING_NANOS);
    }

    /** If this throws, the report is left empty, which tells the senders to assume nothing. */
    List<TaskEstimate> look(long now) {
        List<TaskEstimate> tasks = List.of();
        try {
            List<TaskEstimate> seen = new ArrayList<>();
            for (ExecutorWatcher watcher : watchers) {
                watcher.look(now, seen);
            }
            tasks = seen;
            return tasks;
        } finally {
            latest = new WorkerReport(VersionInfo.getVersion(), incarnation, now, pacer.intervalNanos(), tasks);
        }
    }

    /** For any thread. */
    List<TaskEstimate> latestTasks() {
        return latest.tasks();
    }

    void publish(long intervalNanos, long now) {
        if (fastLane.isPresent() && fastLane.get().audience() > 0) {
            long nextNanos = frames.claim(latest.tasks(), intervalNanos, tickNanos(), now);
            if (nextNanos > 0) {
                fastLane.get().publish(ReportCodec.encode(latest.withInterval(nextNanos)));
            }
        }
    }

    synchronized boolean isBeatDue(long now) {
        return pacer.isDue(latest.tasks(), now);
    }

    synchronized void attachTo(ClusterWorkerHeartbeat beat, long now) {
        WorkerReport report = latest;
        pacer.beating(report.tasks(), now);
        HeartbeatEntry.put(beat, ReportCodec.encode(report));
        HeartbeatEntry.putInflow(beat, inflow.upTo(report));
    }
}
