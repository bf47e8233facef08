package org.apache.storm.jitter.web;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.jitter.view.TopologyView;
import org.apache.storm.jitter.view.Wiring;
import org.jspecify.annotations.Nullable;

/**
 * All that is shown, as one round of calls to Nimbus found it. No setting of the cluster or of a topology is in it.
 *
 * @param away why these figures are not current, or null if they are
 * @param lagSeconds how long ago Nimbus gave them, which adds to each task's age
 */
record Snapshot(
        @Nullable String away,
        long lagSeconds,
        List<Master> nimbuses,
        List<Node> supervisors,
        List<Topology> topologies) {
    static final Snapshot EMPTY = new Snapshot(null, 0, List.of(), List.of(), List.of());

    static Snapshot of(ClusterSummary cluster, List<Topology> topologies) {
        return new Snapshot(
                null,
                0,
                cluster.get_nimbuses().stream()
                        .map(it -> new Master(
                                it.get_host(), it.get_port(), it.is_isLeader(), it.get_version(), it.get_uptime_secs()))
                        .sorted(Comparator.comparing(Master::host).thenComparingInt(Master::port))
                        .toList(),
                cluster.get_supervisors().stream()
                        .map(it -> new Node(
                                it.get_supervisor_id(),
                                it.get_host(),
                                it.get_num_workers(),
                                it.get_num_used_workers(),
                                it.get_version(),
                                it.get_uptime_secs()))
                        .sorted(Comparator.comparing(Node::host).thenComparing(Node::id))
                        .toList(),
                topologies.stream()
                        .sorted(Comparator.comparing(it -> it.summary.name))
                        .toList());
    }

    Snapshot aged(@Nullable String reason, long seconds) {
        return new Snapshot(reason, seconds, nimbuses, supervisors, topologies);
    }

    /** A Nimbus. */
    record Master(String host, int port, boolean leader, String version, int uptimeSeconds) {}

    /** A supervisor. */
    record Node(String id, String host, int slots, int usedSlots, String version, int uptimeSeconds) {}

    /** A topology's row in the list. */
    record Summary(String name, String status, String owner, int uptimeSeconds, int workers, int executors, int tasks) {
        static Summary of(TopologySummary it) {
            return new Summary(
                    it.get_name(),
                    it.get_status(),
                    Objects.toString(it.get_owner(), ""),
                    it.get_uptime_secs(),
                    it.get_num_workers(),
                    it.get_num_executors(),
                    it.get_num_tasks());
        }
    }

    /** Only its history changes afterwards. */
    record Topology(
            Summary summary, List<Component> components, List<Wiring.Edge> edges, TopologyView view, History history) {}
}
