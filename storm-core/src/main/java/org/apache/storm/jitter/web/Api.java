package org.apache.storm.jitter.web;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.jitter.view.BoltView;
import org.apache.storm.jitter.view.TaskState;
import org.apache.storm.jitter.view.TaskView;
import org.apache.storm.jitter.view.Wiring;
import org.jspecify.annotations.Nullable;

/** The JSON that the page's script fetches. It is not a public interface. */
final class Api {
    /** The overview names this many tasks, and counts the rest. */
    private static final int MAX_TROUBLES = 20;

    private Api() {}

    static Overview overview(Snapshot snapshot) {
        List<Row> rows = new ArrayList<>();
        List<Trouble> troubles = new ArrayList<>();
        for (Snapshot.Topology topology : snapshot.topologies()) {
            Map<TaskState, Integer> states = new EnumMap<>(TaskState.class);
            for (BoltView bolt : topology.view().bolts()) {
                for (TaskView task : bolt.tasks()) {
                    states.merge(task.state(), 1, Integer::sum);
                    if (task.state().isTrouble()) {
                        troubles.add(new Trouble(topology.summary().name(), bolt.component(), task));
                    }
                }
            }
            rows.add(new Row(topology.summary(), states, topology.view().problem()));
        }
        troubles.sort(Comparator.comparing(trouble -> trouble.task.state()));
        return new Overview(
                snapshot.nimbuses(),
                snapshot.supervisors(),
                rows,
                troubles.subList(0, Math.min(MAX_TROUBLES, troubles.size())),
                troubles.size());
    }

    static Optional<Snapshot.Topology> find(Snapshot snapshot, String name) {
        return snapshot.topologies().stream()
                .filter(topology -> topology.summary().name().equals(name))
                .findAny();
    }

    static Detail detail(Snapshot.Topology it, long nowMillis) {
        return new Detail(
                it.summary(),
                it.view().problem(),
                it.components(),
                it.edges(),
                it.view().bolts(),
                it.history().troubled(nowMillis));
    }

    /** Every answer says whether it is current. {@code data} is null for a topology that is not running. */
    record Answer(
            String title,
            @Nullable String away,
            long lagSeconds,
            @Nullable Object data) {}

    /** The cluster. */
    record Overview(
            List<Snapshot.Master> nimbuses,
            List<Snapshot.Node> supervisors,
            List<Row> topologies,
            List<Trouble> troubles,
            int troubleCount) {}

    /** A topology, with the number of its tasks in each state. */
    record Row(
            Snapshot.Summary summary,
            Map<TaskState, Integer> states,
            @Nullable String problem) {}

    /** A task that needs attention. */
    record Trouble(String topology, String component, TaskView task) {}

    /** One topology. {@code troubled} are the tasks that were in trouble within the history. */
    record Detail(
            Snapshot.Summary summary,
            @Nullable String problem,
            List<Component> components,
            List<Wiring.Edge> edges,
            List<BoltView> bolts,
            List<Integer> troubled) {}
}
