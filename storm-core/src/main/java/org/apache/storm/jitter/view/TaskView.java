package org.apache.storm.jitter.view;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * One task of a bolt.
 *
 * @param note why it has that state, and what else is worth knowing; may be empty
 * @param ageSeconds of its worker's last report; null if there is none
 * @param figures null unless they are current
 */
public record TaskView(
        int task,
        String host,
        int port,
        TaskState state,
        String note,
        @Nullable Long ageSeconds,
        @Nullable Figures figures) {
    static final Comparator<TaskView> WORST_FIRST = Comparator.comparing(TaskView::state)
            .thenComparing(task -> task.note.isEmpty())
            .thenComparingDouble(task -> task.figures == null ? 0 : -task.figures.delayMillis())
            .thenComparingInt(TaskView::task);

    /**
     * What a task's worker last reported of it.
     *
     * @param jitterMillis null, like the service time, for a task that has been idle for a minute
     * @param share of the input of the bolt's tasks that have figures; null while they get none
     * @param perSecond the tuples that came to it, whether it took them or they queued up
     * @param received the tuples that it has taken since its worker started
     * @param stallMillis the length so far of a stall in progress, or 0
     * @param lastStallMillis the length of its latest stall, or 0 if it has had none
     */
    public record Figures(
            @Nullable Double jitterMillis,
            @Nullable Double serviceMillis,
            int backlog,
            @Nullable Double share,
            double perSecond,
            long received,
            double failureRatio,
            double stallMillis,
            double lastStallMillis) {
        /** Roughly what a tuple sent now would meet. */
        double delayMillis() {
            return jitterMillis == null || serviceMillis == null
                    ? stallMillis
                    : stallMillis + jitterMillis + (backlog + 1.0) * serviceMillis;
        }
    }
}
