package org.apache.storm.jitter.web;

import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import org.apache.storm.jitter.view.BoltView;
import org.apache.storm.jitter.view.TaskView;
import org.jspecify.annotations.Nullable;

/** A snapshot as Prometheus's metrics. A figure that is not current is left out, so that its graph has a gap. */
final class Exposition {
    private static final double MILLIS_PER_SECOND = 1000;

    private final Map<Gauge, GaugeSnapshot.Builder> gauges = new EnumMap<>(Gauge.class);
    private final CounterSnapshot.Builder received = CounterSnapshot.builder()
            .name("storm_task_received_tuples")
            .help("Tuples that the task has taken from its queue since its worker started.");

    private Exposition() {}

    static MetricSnapshots of(Snapshot snapshot) {
        Exposition out = new Exposition();
        out.set(Gauge.NIMBUS_UP, Labels.EMPTY, snapshot.away() == null ? 1 : 0);
        if (snapshot.away() == null) {
            for (Snapshot.Node node : snapshot.supervisors()) {
                Labels labels = Labels.of("supervisor", node.id(), "host", node.host());
                out.set(Gauge.SUPERVISOR_SLOTS, labels, node.slots());
                out.set(Gauge.SUPERVISOR_USED_SLOTS, labels, node.usedSlots());
            }
            snapshot.topologies().forEach(topology -> out.add(topology, snapshot.lagSeconds()));
        }
        MetricSnapshots.Builder all = MetricSnapshots.builder().metricSnapshot(out.received.build());
        out.gauges.values().forEach(gauge -> all.metricSnapshot(gauge.build()));
        return all.build();
    }

    private void add(Snapshot.Topology topology, long lagSeconds) {
        Labels ofTopology = Labels.of("topology", topology.summary().name());
        set(Gauge.TOPOLOGY_READABLE, ofTopology, topology.view().problem() == null ? 1 : 0);
        for (Component component : topology.components()) {
            Labels labels =
                    ofTopology.add("component", component.id()).add("kind", component.spout() ? "spout" : "bolt");
            set(Gauge.COMPONENT_EXECUTORS, labels, component.executors());
            set(Gauge.COMPONENT_TASKS, labels, component.tasks());
            set(Gauge.COMPONENT_EMITTED_TUPLES, labels, (double) component.emitted());
            set(Gauge.COMPONENT_ACKED_TUPLES, labels, (double) component.acked());
            set(Gauge.COMPONENT_FAILED_TUPLES, labels, (double) component.failed());
            setTime(Gauge.COMPONENT_LATENCY_SECONDS, labels, component.latencyMillis());
        }
        for (BoltView bolt : topology.view().bolts()) {
            Labels ofBolt = ofTopology.add("component", bolt.component()).add("grouping", bolt.grouping());
            bolt.tasks().forEach(task -> add(task, ofBolt, lagSeconds));
        }
    }

    private void add(TaskView task, Labels ofBolt, long lagSeconds) {
        Labels labels = ofBolt.merge(Labels.of(
                "task", String.valueOf(task.task()), "host", task.host(), "port", String.valueOf(task.port())));
        set(Gauge.TASK_STATE, labels.add("state", task.state().label()), 1);
        Long age = task.ageSeconds();
        if (age != null) {
            set(Gauge.TASK_REPORT_AGE_SECONDS, labels, (double) (age + lagSeconds));
        }
        TaskView.Figures figures = task.figures();
        if (figures == null) {
            return;
        }
        setTime(Gauge.TASK_JITTER_SECONDS, labels, figures.jitterMillis());
        setTime(Gauge.TASK_SERVICE_SECONDS, labels, figures.serviceMillis());
        setTime(Gauge.TASK_STALL_SECONDS, labels, figures.stallMillis());
        set(Gauge.TASK_BACKLOG_TUPLES, labels, figures.backlog());
        set(Gauge.TASK_FAILURE_RATIO, labels, figures.failureRatio());
        Double share = figures.share();
        if (share != null) {
            set(Gauge.TASK_SHARE_RATIO, labels, share);
        }
        received.dataPoint(CounterDataPointSnapshot.builder()
                .labels(labels)
                .value((double) figures.received())
                .build());
    }

    private void setTime(Gauge gauge, Labels labels, @Nullable Double millis) {
        if (millis != null) {
            set(gauge, labels, millis / MILLIS_PER_SECOND);
        }
    }

    private void set(Gauge gauge, Labels labels, double value) {
        gauges.computeIfAbsent(
                        gauge,
                        key -> GaugeSnapshot.builder()
                                .name("storm_" + key.name().toLowerCase(Locale.ROOT))
                                .help(key.help))
                .dataPoint(GaugeDataPointSnapshot.builder()
                        .labels(labels)
                        .value(value)
                        .build());
    }

    /** A component's counts are gauges, because they drop by a part when one of its workers restarts. */
    private enum Gauge {
        NIMBUS_UP("1 while Nimbus answers. While it does not, there are no other series."),
        SUPERVISOR_SLOTS("Worker slots of the supervisor."),
        SUPERVISOR_USED_SLOTS("Worker slots of the supervisor that are in use."),
        TOPOLOGY_READABLE("1 if Nimbus serves the state of the topology's tasks."),
        COMPONENT_EXECUTORS("Executors of the component."),
        COMPONENT_TASKS("Tasks of the component."),
        COMPONENT_EMITTED_TUPLES("Tuples emitted since the workers started, as Storm samples them."),
        COMPONENT_ACKED_TUPLES("Tuples acked since the workers started, as Storm samples them."),
        COMPONENT_FAILED_TUPLES("Tuples failed since the workers started, as Storm samples them."),
        COMPONENT_LATENCY_SECONDS("A spout's complete latency or a bolt's execute latency, since the workers started."),
        TASK_STATE("1, with the task's state as a label."),
        TASK_REPORT_AGE_SECONDS("Age of the task's last report."),
        TASK_JITTER_SECONDS("RFC 1889 jitter of the task's queue wait plus service time."),
        TASK_SERVICE_SECONDS("Recent mean time that the task takes for a tuple."),
        TASK_STALL_SECONDS("Reported length of the task's stall in progress, or 0."),
        TASK_BACKLOG_TUPLES("Tuples in the receive queue of the task's executor."),
        TASK_FAILURE_RATIO("Share of the task's recent answers that were failures."),
        TASK_SHARE_RATIO("The task's share of the input of its component's reporting tasks.");

        private final String help;

        Gauge(String help) {
            this.help = help;
        }
    }
}
