package org.apache.storm.jitter.view;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.storm.daemon.nimbus.ServedReports;
import org.apache.storm.daemon.nimbus.ServedWorker;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.generated.WorkerSummary;
import org.apache.storm.thrift.TApplicationException;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Reads one topology through Nimbus, again and again, and keeps what rarely changes. For one thread. */
public final class TopologyReader {
    private final String name;
    private final String id;
    private @Nullable StormTopology topology;
    private Wiring wiring = new Wiring(Set.of(), List.of(), true);

    public TopologyReader(TopologySummary summary) {
        name = summary.get_name();
        id = summary.get_id();
    }

    /** Reads the edges and the settings that decide how they route, which a rebalance can change. */
    public Wiring rewire(Nimbus.Iface nimbus) throws TException {
        if (topology == null) {
            topology = nimbus.getUserTopology(id);
        }
        wiring = Wiring.of(topology, Utils.parseJson(nimbus.getTopologyConf(id)));
        return wiring;
    }

    /** One call to Nimbus. */
    public TopologyView read(Nimbus.Iface nimbus) throws TException {
        List<WorkerSummary> workers = Objects.requireNonNullElse(
                nimbus.getTopologyPageInfo(id, ServedReports.WINDOW, false).get_workers(), List.of());
        if (workers.isEmpty()) {
            return without("It has no workers. It is being scheduled, or the cluster has too few free slots.");
        } else if (ServedWorker.of(workers.get(0)).executors().isEmpty()) {
            return without("This Nimbus does not serve its tasks' reports. Upgrade it: see `storm upgrade-status`.");
        }
        Map<String, List<Wiring.Edge>> inputs = wiring.edges().stream().collect(Collectors.groupingBy(Wiring.Edge::to));
        Map<String, List<Reading>> readings = new TreeMap<>();
        for (WorkerSummary worker : workers) {
            Reading.of(worker, wiring.measured(), (component, reading) -> {
                if (isBolt(component)) {
                    readings.computeIfAbsent(component, key -> new ArrayList<>())
                            .add(reading);
                }
            });
        }
        List<BoltView> bolts = readings.entrySet().stream()
                .map(bolt ->
                        BoltJudge.judge(bolt.getKey(), bolt.getValue(), inputs.getOrDefault(bolt.getKey(), List.of())))
                .sorted(Comparator.comparing(bolt -> bolt.tasks().get(0).state()))
                .toList();
        return new TopologyView(name, id, bolts, null);
    }

    /** The view of a topology that Nimbus would not show. Rethrows a failure of the connection itself. */
    public TopologyView refused(TException failure) throws TException {
        return without(
                switch (failure) {
                    case AuthorizationException _ -> "Nimbus does not allow this user to read it.";
                    case NotAliveException _ -> "It has ended.";
                    case TApplicationException _ -> "Nimbus failed to read it. Nimbus's log says why.";
                    default -> throw failure;
                });
    }

    private boolean isBolt(String component) {
        return topology != null && topology.get_bolts().containsKey(component) && !Utils.isSystemId(component);
    }

    private TopologyView without(String problem) {
        return new TopologyView(name, id, List.of(), problem);
    }
}
