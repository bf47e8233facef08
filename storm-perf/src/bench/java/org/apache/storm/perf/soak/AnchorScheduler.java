package org.apache.storm.perf.soak;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.storm.metric.StormMetricsRegistry;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.IScheduler;
import org.apache.storm.scheduler.Topologies;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.WorkerSlot;

/**
 * Keeps the first executor of each component in one worker on the anchor node, and spreads the others anew over the
 * other nodes. Storm's schedulers would restart every worker at a rebalance, and none would live to show a leak.
 */
public final class AnchorScheduler implements IScheduler {
    @Override
    public void prepare(Map<String, Object> conf, StormMetricsRegistry metrics) {}

    @Override
    public void schedule(Topologies topologies, Cluster cluster) {
        for (TopologyDetails topology : cluster.needsSchedulingTopologies()) {
            Map<Boolean, List<WorkerSlot>> free = cluster.getAssignableSlots().stream()
                    .filter(slot -> !cluster.isSlotOccupied(slot))
                    .sorted(Comparator.comparing(WorkerSlot::getPort))
                    .collect(Collectors.partitioningBy(
                            slot -> SoakCluster.ANCHOR.equals(cluster.getHost(slot.getNodeId()))));
            List<ExecutorDetails> others = new ArrayList<>(cluster.getUnassignedExecutors(topology));
            Set<ExecutorDetails> anchored = anchored(topology);
            if (others.removeAll(anchored) && !free.get(true).isEmpty()) {
                cluster.assign(free.get(true).get(0), topology.getId(), anchored);
            }
            int missing = topology.getNumWorkers() - cluster.getAssignedNumWorkers(topology);
            int workers =
                    Math.min(missing, Math.min(others.size(), free.get(false).size()));
            Collections.shuffle(free.get(false));
            for (int worker = 0; worker < workers; worker++) {
                List<ExecutorDetails> share = new ArrayList<>();
                for (int i = worker; i < others.size(); i += workers) {
                    share.add(others.get(i));
                }
                cluster.assign(free.get(false).get(worker), topology.getId(), share);
            }
        }
    }

    private static Set<ExecutorDetails> anchored(TopologyDetails topology) {
        Set<String> components = new HashSet<>();
        return topology.getExecutors().stream()
                .sorted(Comparator.comparing(ExecutorDetails::getStartTask))
                .filter(executor -> components.add(topology.getComponentFromExecutor(executor)))
                .collect(Collectors.toSet());
    }

    @Override
    public Map<String, Map<String, Double>> config() {
        return Map.of();
    }
}
