package org.apache.storm.daemon.nimbus;

import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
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
 * for a topology's page over a time window that no stock client names, and each worker on that page has its report in
 * place of its components. A stock Nimbus answers with an ordinary page, which has the workers and no reports.
 */
public final class ServedReports {
    public static final String WINDOW = "__jitter";

    /** No component's name may start with two underscores. */
    private static final String PREFIX = "__jitter ";

    /** A crashed worker leaves its last heartbeat behind, which stops counting after this many of its periods. */
    private static final int STALE_PERIODS = 3;

    /** Leaves room for the two hosts' clocks to differ. */
    private static final int MIN_STALE_SECONDS = 60;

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
            String id, Map<String, Object> conf, @Nullable Assignment assignment, IStormClusterState state) {
        TopologyPageInfo page = new TopologyPageInfo(id);
        page.set_workers(new ArrayList<>());
        if (assignment == null) {
            return page;
        }
        int period = ObjectReader.getInt(conf.get(Config.EXECUTOR_METRICS_FREQUENCY_SECS), 0);
        int staleSeconds = Math.max(MIN_STALE_SECONDS, STALE_PERIODS * period);
        for (NodeInfo slot : new HashSet<>(assignment.get_executor_node_port().values())) {
            long port = slot.get_port_iterator().next();
            WorkerSummary worker = new WorkerSummary();
            worker.set_supervisor_id(slot.get_node());
            worker.set_host(assignment.get_node_host().get(slot.get_node()));
            worker.set_port((int) port);
            ClusterWorkerHeartbeat beat = state.getWorkerHeartbeat(id, slot.get_node(), port);
            if (beat != null && Time.deltaSecs(beat.get_time_secs()) <= staleSeconds) {
                HeartbeatEntry.text(beat).ifPresent(report -> worker.put_to_component_to_num_tasks(PREFIX + report, 0));
            }
            page.add_to_workers(worker);
        }
        return page;
    }
}
