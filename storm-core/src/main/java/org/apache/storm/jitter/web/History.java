package org.apache.storm.jitter.web;

import com.fasterxml.jackson.annotation.JsonFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.storm.jitter.view.TaskState;
import org.apache.storm.jitter.view.TaskView;
import org.apache.storm.jitter.view.TopologyView;
import org.jspecify.annotations.Nullable;

/** The last five minutes of one topology's tasks, for the heat map: about 2 kB for a task. For any thread. */
final class History {
    static final int COLUMNS = 150;
    static final int COLUMN_MILLIS = 2000;

    /** A round that comes within this many columns of the last stands for those between. A later one leaves a gap. */
    private static final int LATE_COLUMNS = 4;

    private final Map<Integer, Row> rows = new HashMap<>();

    /** The column that each place in the rows holds. One in which Nimbus was away is in no place. */
    private final long[] held = new long[COLUMNS];

    private long lastColumn = Long.MIN_VALUE;

    History() {
        Arrays.fill(held, Long.MIN_VALUE);
    }

    /** A column keeps the worst state, the highest jitter and the latest share of its time. */
    synchronized void add(TopologyView topology, long nowMillis) {
        long column = Math.floorDiv(nowMillis, COLUMN_MILLIS);
        boolean merelyLate = lastColumn < column && lastColumn >= column - LATE_COLUMNS;
        for (long next = merelyLate ? lastColumn + 1 : column; next <= column; next++) {
            fill(next, topology);
        }
        lastColumn = column;
    }

    private void fill(long column, TopologyView topology) {
        int place = Math.floorMod(column, COLUMNS);
        if (held[place] != column) {
            held[place] = column;
            rows.values().forEach(row -> row.states[place] = null);
        }
        topology.bolts().stream()
                .flatMap(bolt -> bolt.tasks().stream())
                .forEach(task ->
                        rows.computeIfAbsent(task.task(), key -> new Row()).add(task, place, column));
    }

    /** The tasks that were in trouble at some time. */
    synchronized List<Integer> troubled(long nowMillis) {
        long oldest = Math.floorDiv(nowMillis, COLUMN_MILLIS) - COLUMNS;
        return rows.entrySet().stream()
                .filter(row -> row.getValue().lastTrouble > oldest)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Each task's columns, the oldest first. A column of which nothing is known is null. */
    synchronized Map<Integer, List<@Nullable Cell>> of(Collection<Integer> tasks, long nowMillis) {
        long newest = Math.floorDiv(nowMillis, COLUMN_MILLIS);
        // A column that has only just begun is not a gap.
        newest -= held[Math.floorMod(newest, COLUMNS)] == newest ? 0 : 1;
        Map<Integer, List<@Nullable Cell>> found = new TreeMap<>();
        for (Integer task : tasks) {
            Row row = rows.get(task);
            if (row != null) {
                List<@Nullable Cell> cells = new ArrayList<>();
                for (long column = newest - COLUMNS + 1; column <= newest; column++) {
                    int place = Math.floorMod(column, COLUMNS);
                    cells.add(held[place] == column ? row.cell(place) : null);
                }
                found.put(task, cells);
            }
        }
        return found;
    }

    /** One task in one column. In JSON it is an array, which halves the size. */
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    record Cell(
            TaskState state,
            @Nullable Float jitterMillis,
            @Nullable Float share) {}

    private static final class Row {
        final @Nullable TaskState[] states = new TaskState[COLUMNS];
        final float[] jitter = new float[COLUMNS];
        final float[] share = new float[COLUMNS];
        long lastTrouble = Long.MIN_VALUE;
        double lastStallMillis = Double.NaN;

        void add(TaskView task, int place, long column) {
            TaskState before = states[place];
            if (before == null) {
                jitter[place] = Float.NaN;
                share[place] = Float.NaN;
            }
            TaskState state = task.state();
            TaskView.Figures figures = task.figures();
            if (figures != null) {
                // A short stall is over before it is reported, and shows only in this figure.
                if (figures.lastStallMillis() > 0 && Math.abs(figures.lastStallMillis() - lastStallMillis) > 0) {
                    state = TaskState.STALLED;
                }
                lastStallMillis = figures.lastStallMillis();
                Double now = figures.jitterMillis();
                if (now != null && (Float.isNaN(jitter[place]) || now > jitter[place])) {
                    jitter[place] = now.floatValue();
                }
                Double part = figures.share();
                share[place] = part == null ? Float.NaN : part.floatValue();
            }
            states[place] = before != null && before.compareTo(state) < 0 ? before : state;
            if (state.isTrouble()) {
                lastTrouble = column;
            }
        }

        @Nullable
        Cell cell(int place) {
            TaskState state = states[place];
            return state == null ? null : new Cell(state, known(jitter[place]), known(share[place]));
        }

        private static @Nullable Float known(float value) {
            return Float.isNaN(value) ? null : value;
        }
    }
}
