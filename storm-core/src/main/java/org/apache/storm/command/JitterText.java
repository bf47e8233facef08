package org.apache.storm.command;

import static org.apache.storm.command.TextTable.plain;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.storm.jitter.view.BoltView;
import org.apache.storm.jitter.view.TaskView;
import org.apache.storm.jitter.view.TopologyView;
import org.jspecify.annotations.Nullable;

/** The tables of {@code storm jitter}. */
final class JitterText {
    private static final List<String> HEADER =
            List.of("TASK", "WORKER", "JITTER", "SERVICE", "BACKLOG", "SHARE", "STATE", "AGE", "");
    private static final Set<Integer> NUMERIC = Set.of(0, 2, 3, 4, 5, 7);
    private static final String NONE = "-";

    private JitterText() {}

    /** Shows at most {@code rows} tasks of each bolt. */
    static String of(List<TopologyView> topologies, int rows) {
        List<String> parts = new ArrayList<>();
        for (TopologyView topology : topologies) {
            String name = plain(topology.name());
            if (topology.bolts().isEmpty()) {
                parts.add(name + ": " + (topology.problem() == null ? "It has no bolts." : topology.problem()) + "\n");
            }
            topology.bolts().forEach(bolt -> parts.add(heading(name, bolt) + table(bolt, rows) + advice(bolt)));
        }
        return parts.isEmpty() ? "No topologies are running.\n" : String.join("\n", parts);
    }

    private static String heading(String topology, BoltView bolt) {
        int tasks = bolt.tasks().size();
        long reporting =
                bolt.tasks().stream().filter(task -> task.figures() != null).count();
        return topology + " / " + plain(bolt.component()) + ": " + tasks + (tasks == 1 ? " task" : " tasks")
                + (bolt.grouping().equals("other") ? "" : ", " + bolt.grouping())
                + (reporting > 0 && reporting < tasks ? "; shares are among the " + reporting + " with figures" : "")
                + "\n";
    }

    private static String table(BoltView bolt, int limit) {
        List<List<String>> rows = new ArrayList<>(List.of(HEADER));
        bolt.tasks().stream().limit(limit).map(JitterText::row).forEach(rows::add);
        int more = bolt.tasks().size() - limit;
        return TextTable.of(rows, NUMERIC) + (more > 0 ? "and " + more + " more, none of them worse\n" : "");
    }

    private static List<String> row(TaskView task) {
        List<String> cells = new ArrayList<>(List.of(String.valueOf(task.task()), task.host() + ":" + task.port()));
        TaskView.Figures figures = task.figures();
        if (figures == null) {
            cells.addAll(Collections.nCopies(4, NONE));
        } else {
            Double share = figures.share();
            cells.add(time(figures.jitterMillis()));
            cells.add(time(figures.serviceMillis()));
            cells.add(String.valueOf(figures.backlog()));
            cells.add(share == null ? NONE : digits(100 * share) + " %");
        }
        cells.add(task.state().label());
        cells.add(task.ageSeconds() == null ? NONE : task.ageSeconds() + " s");
        cells.add(task.note());
        return cells;
    }

    private static String advice(BoltView bolt) {
        StringBuilder text = new StringBuilder();
        for (BoltView.Gain gain : bolt.wouldGain()) {
            String stream = gain.stream().equals("default") ? "" : " (stream " + gain.stream() + ")";
            text.append(plain(gain.from() + stream + " -> " + bolt.component()))
                    .append(" would gain from jitterAwareGrouping: ")
                    .append(gain.because())
                    .append(".\n");
        }
        return text.toString();
    }

    private static String time(@Nullable Double millis) {
        if (millis == null) {
            return NONE;
        }
        return (millis < 0.1 ? String.format(Locale.ROOT, "%.3f", millis) : digits(millis)) + " ms";
    }

    private static String digits(double value) {
        return String.format(Locale.ROOT, value < 1 ? "%.2f" : value < 100 ? "%.1f" : "%.0f", value);
    }
}
