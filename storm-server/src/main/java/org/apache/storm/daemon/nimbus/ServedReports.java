package org.apache.storm.daemon.nimbus;

import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.Config;
import org.apache.storm.cluster.IStormClusterState;
import org.apache.storm.generated.Assignment;
import org.apache.storm.generated.ClusterWorkerHeartbeat;
import org.apache.storm.generated.NodeInfo;
import org.apache.storm.generated.TopologyPageInfo;
import org.apache.storm.generated.WorkerSummary;
import org.apache.storm.jitter.report.HeartbeatEntry;
import org.apache.storm.jitter.report.ReportCodec;
import org.apache.storm.jitter.report.WorkerReport;
import org.apache.storm.utils.ObjectReader;
import org.apache.storm.utils.Time;
import org.jspecify.annotations.Nullable;

/**
 * How tools get workers' reports through Nimbus, under its authorization and with the Thrift schema as it is. They ask
 * for a topology's page over a time window that no stock client names, and each worker on that page has its report
 * and a {@link ServedWorker} in place of its components. A stock Nimbus answers with an ordinary page, which has the
 * workers and no reports.
 */
public final class ServedReports {
    public static final String WINDOW = "__jitter";

    /** No component's name may start with two underscores. */
    private static final String PREFIX = "__jitter ";

    /** A heartbeat, or a sign of life, stops counting after this many of its periods. */
    private static final int STALE_PERIODS = 3;

    /** Leaves room for the two hosts' clocks to differ. */
    private static final int MIN_STALE_SECONDS = 60;

    /** A new worker is not called silent for this long. */
    private static final int LAUNCH_SECONDS = 60;

    private ServedReports() {}

    /** Empty for a worker that is stock, silent, or unreadable. */
    public static Optional<WorkerReport> reportOf(WorkerSummary worker) {
        try {
            return Optional.ofNullable(worker.get_component_to_num_tasks()).stream()
                    .flatMap(components -> components.keySet().stream())
                    .filter(name -> name.startsWith(PREFIX))
                    .map(name -> ReportCodec.decode(Base64.getDecoder().decode(name.substring(PREFIX.length()))))
                    .findAny();
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    /** {@code assignment} is null until the topology is scheduled. */
    static TopologyPageInfo page(
            String id,
            Map<String, Object> conf,
            @Nullable Assignment assignment,
            Map<Integer, String> taskToComponent,
            IStormClusterState state,
            HeartbeatCache signsOfLife) {
        TopologyPageInfo page = new TopologyPageInfo(id);
        page.set_workers(new ArrayList<>());
        if (assignment == null) {
            return page;
        }
        Limits limits = Limits.of(conf, state.isPacemakerStateStore());
        Map<NodeInfo, List<ServedWorker.Executor>> slots = new HashMap<>();
        assignment.get_executor_node_port().forEach((range, slot) -> {
            int first = range.get(0).intValue();
            slots.computeIfAbsent(slot, key -> new ArrayList<>())
                    .add(new ServedWorker.Executor(
                            taskToComponent.getOrDefault(first, ""),
                            first,
                            range.get(1).intValue()));
        });
        slots.forEach((slot, executors) -> {
            long port = slot.get_port_iterator().next();
            ServedWorker.Executor any = executors.get(0);
            WorkerSummary worker = summary(
                    executors,
                    state.getWorkerHeartbeat(id, slot.get_node(), port),
                    signsOfLife.lastHeard(id, List.of(any.firstTask(), any.lastTask())),
                    assignment
                            .get_executor_start_time_secs()
                            .getOrDefault(List.of((long) any.firstTask(), (long) any.lastTask()), 0L),
                    limits);
            worker.set_supervisor_id(slot.get_node());
            worker.set_host(assignment.get_node_host().get(slot.get_node()));
            worker.set_port((int) port);
            page.add_to_workers(worker);
        });
        return page;
    }

    private static WorkerSummary summary(
            List<ServedWorker.Executor> executors,
            @Nullable ClusterWorkerHeartbeat beat,
            @Nullable LastHeard lastHeard,
            long assignedAt,
            Limits limits) {
        long now = Time.currentTimeSecs();
        // What was heard before the assignment came from the executor's previous worker.
        LastHeard heard = lastHeard != null && lastHeard.workerSeconds() > 0 && lastHeard.nimbusSeconds() > assignedAt
                ? lastHeard
                : null;
        boolean launching = heard == null && now - assignedAt <= LAUNCH_SECONDS;

        // The heartbeat's time is on the worker's clock, so its age is too.
        long workerNow = heard == null ? now : now - heard.nimbusSeconds() + heard.workerSeconds();
        long age = beat == null ? ServedWorker.NEVER : Math.max(0, workerNow - beat.get_time_secs());
        long quiet = now - (heard == null ? assignedAt : heard.nimbusSeconds());
        if (beat != null) {
            // A Nimbus that has just started has heard nobody, and can only go by the heartbeat's age.
            quiet = age > limits.staleSeconds ? age : heard == null ? 0 : Math.min(quiet, age);
        }
        long silent = !launching && quiet > limits.quietSeconds ? quiet : 0;

        WorkerSummary worker = new WorkerSummary();
        Map<Integer, Double> inflow = Map.of();
        if (beat != null && age <= limits.staleSeconds) {
            HeartbeatEntry.text(beat).ifPresent(report -> worker.put_to_component_to_num_tasks(PREFIX + report, 0));
            inflow = HeartbeatEntry.inflow(beat);
        }
        new ServedWorker(executors, inflow, age, silent, launching).writeTo(worker);
        return worker;
    }

    /** How old a heartbeat may be, and how long a worker may give no sign of life. */
    private record Limits(int staleSeconds, int quietSeconds) {
        static Limits of(Map<String, Object> conf, boolean pacemaker) {
            int beats = ObjectReader.getInt(conf.get(Config.EXECUTOR_METRICS_FREQUENCY_SECS), 0);
            String signs = pacemaker ? Config.TASK_HEARTBEAT_FREQUENCY_SECS : Config.WORKER_HEARTBEAT_FREQUENCY_SECS;
            return new Limits(
                    Math.max(MIN_STALE_SECONDS, STALE_PERIODS * beats),
                    STALE_PERIODS * ObjectReader.getInt(conf.get(signs), 1));
        }
    }
}
