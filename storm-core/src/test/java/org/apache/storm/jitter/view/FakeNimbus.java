package org.apache.storm.jitter.view;

import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.storm.daemon.nimbus.ServedWorker;
import org.apache.storm.generated.Bolt;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.Grouping;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.NullStruct;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.TopologyInfo;
import org.apache.storm.generated.TopologyPageInfo;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.generated.WorkerSummary;
import org.apache.storm.jitter.measure.TaskEstimate;
import org.apache.storm.jitter.report.ReportCodec;
import org.apache.storm.jitter.report.WorkerReport;
import org.apache.storm.thrift.TException;

/** Answers for one topology, "orders", in which "spout" shuffles to one bolt. */
public final class FakeNimbus {
    public static final long MS = 1_000_000;

    public final TopologySummary summary = new TopologySummary("orders-1", "orders", 0, 0, 0, 0, "ACTIVE");
    public final List<WorkerSummary> workers = new ArrayList<>();
    public final List<String> calls = new ArrayList<>();
    public final TopologyInfo info = new TopologyInfo("orders-1", "orders", 0, List.of(), "ACTIVE", Map.of());
    public String bolt = "bolt";
    public String conf = "{}";
    public Grouping grouping = Grouping.shuffle(new NullStruct());

    /** Runs before each call about the topology, and may throw. */
    public Hook hook = () -> {};

    public Nimbus.Iface iface() {
        return (Nimbus.Iface) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Nimbus.Iface.class}, (proxy, method, arguments) -> {
                    calls.add(method.getName());
                    if (method.getName().equals("getClusterInfo")) {
                        return new ClusterSummary(List.of(), List.of(summary), List.of());
                    }
                    hook.run();
                    return switch (method.getName()) {
                        case "getUserTopology" -> topology();
                        case "getTopologyConf" -> conf;
                        case "getTopologyInfoWithOpts" -> info;
                        default -> page();
                    };
                });
    }

    public void routeByJitter() {
        conf = "{\"topology.jitter.route.shuffle\": true}";
    }

    public TopologyView view() throws TException {
        TopologyReader reader = new TopologyReader(summary);
        reader.rewire(iface());
        return reader.read(iface());
    }

    /** Adds a worker whose report is 2 s old. Its tasks' inflow is their own rate. */
    public void worker(TaskEstimate... tasks) {
        worker(2, 0, true, tasks);
    }

    public void worker(long ageSeconds, long silentSeconds, boolean reports, TaskEstimate... tasks) {
        WorkerSummary worker = new WorkerSummary();
        worker.set_host("node" + workers.size());
        worker.set_port(6700);
        Map<Integer, Double> inflow = new HashMap<>();
        Stream.of(tasks).forEach(task -> inflow.put(task.task(), (double) task.perSecond()));
        List<ServedWorker.Executor> executors = Stream.of(tasks)
                .map(task -> new ServedWorker.Executor(bolt, task.task(), task.task()))
                .toList();
        new ServedWorker(executors, inflow, ageSeconds, silentSeconds, false).writeTo(worker);
        if (reports) {
            byte[] report = ReportCodec.encode(new WorkerReport("build", 1, 1, 15_000 * MS, List.of(tasks)));
            worker.put_to_component_to_num_tasks(
                    "__jitter " + Base64.getEncoder().encodeToString(report), 0);
        }
        workers.add(worker);
    }

    public static TaskEstimate task(int id, float perSecond, double serviceMillis) {
        return task(id, perSecond, serviceMillis, new TaskEstimate.Queue(true, 0, 0, 0, 0));
    }

    public static TaskEstimate stalled(int id, float perSecond) {
        return task(id, perSecond, 5, new TaskEstimate.Queue(true, 3, 6000 * MS, 6000 * MS, 0));
    }

    public static TaskEstimate task(int id, float perSecond, double serviceMillis, TaskEstimate.Queue queue) {
        TaskEstimate.Service service = new TaskEstimate.Service((long) (serviceMillis * MS), 0, 30, 0, 0);
        return new TaskEstimate(id, 1000, perSecond, MS / 2, service, queue);
    }

    private StormTopology topology() {
        Bolt spec = new Bolt();
        spec.set_common(new ComponentCommon(Map.of(new GlobalStreamId("spout", "default"), grouping), Map.of()));
        return new StormTopology(Map.of(), Map.of(bolt, spec), Map.of());
    }

    private TopologyPageInfo page() {
        TopologyPageInfo page = new TopologyPageInfo(summary.get_id());
        page.set_workers(workers);
        return page;
    }

    /** What a test makes Nimbus do. */
    public interface Hook {
        void run() throws TException;
    }
}
