package org.apache.storm.command;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.apache.storm.daemon.nimbus.ServedReports;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.generated.WorkerSummary;
import org.apache.storm.jitter.report.WorkerReport;
import org.apache.storm.thrift.TException;

/**
 * Which version every process of a cluster runs.
 *
 * @param unread the topologies whose workers the caller could not see
 */
record Inventory(List<Master> masters, List<Node> nodes, List<Worker> workers, List<String> unread) {
    static final String UNKNOWN = "stock or unknown";

    static Inventory of(Nimbus.Iface nimbus) throws TException {
        ClusterSummary cluster = nimbus.getClusterInfo();
        List<Worker> workers = new ArrayList<>();
        List<String> unread = new ArrayList<>();
        for (TopologySummary topology : cluster.get_topologies()) {
            try {
                List<WorkerSummary> found = nimbus.getTopologyPageInfo(topology.get_id(), ServedReports.WINDOW, false)
                        .get_workers();
                for (WorkerSummary worker : Objects.requireNonNullElse(found, List.<WorkerSummary>of())) {
                    String version = ServedReports.reportOf(worker)
                            .map(WorkerReport::build)
                            .orElse(UNKNOWN);
                    workers.add(new Worker(
                            topology.get_name(),
                            worker.get_supervisor_id(),
                            worker.get_host(),
                            worker.get_port(),
                            version));
                }
            } catch (AuthorizationException | NotAliveException e) {
                unread.add(topology.get_name());
            }
        }
        workers.sort(Comparator.comparing(Worker::host).thenComparingInt(Worker::port));
        return new Inventory(
                cluster.get_nimbuses().stream()
                        .map(it -> new Master(it.get_host(), it.get_port(), it.is_isLeader(), it.get_version()))
                        .sorted(Comparator.comparing(Master::leader).thenComparing(Master::host))
                        .toList(),
                cluster.get_supervisors().stream()
                        .map(it -> new Node(it.get_supervisor_id(), it.get_host(), it.get_version()))
                        .sorted(Comparator.comparing(Node::host))
                        .toList(),
                workers,
                unread);
    }

    /** A Nimbus. */
    record Master(String host, int port, boolean leader, String version) {}

    /** A supervisor. */
    record Node(String id, String host, String version) {}

    /** Its version is the one in its own heartbeat. */
    record Worker(String topology, String nodeId, String host, int port, String version) {}
}
