package org.apache.storm.jitter.view;

import com.google.errorprone.annotations.FormatMethod;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.apache.storm.jitter.measure.TaskEstimate;
import org.jspecify.annotations.Nullable;

/** Compares the tasks of one bolt: who is slow, who gets which share, and whether its shuffles would gain. */
final class BoltJudge {
    private static final double NANOS_PER_MILLI = 1e6;
    private static final double NANOS_PER_SECOND = 1e9;

    /** A task is slow at this many times the median task's service time, if that is also more by the next constant. */
    private static final int SLOW_FACTOR = 2;

    private static final long NOTICEABLE_NANOS = 1_000_000;

    /** One call can lose this much by waiting for a core. A shunned task's service time rests on one probe. */
    private static final double CHANCE_NANOS = 5e6;

    /** A task is also slow with this many tuples waiting, if they are more than a second's work. */
    private static final int BEHIND_TUPLES = 10;

    private static final double FAILING_RATIO = 0.25;

    /** A stall that is over, or the service time of a task that has fallen idle, counts for this long. */
    private static final int MEMORY_SECONDS = 60;

    /** Traffic has moved away from a task that gets less than this much of an even share. */
    private static final double SHUNNED = 0.6;

    /** Calls are erratic when they deviate by half their mean, over at least this many samples. */
    private static final int ERRATIC_SAMPLES = 10;

    private final boolean jitterAware;
    private final List<TaskEstimate> estimates;
    private final double totalPerSecond;
    private final long medianNanos;

    private BoltJudge(List<Reading> readings, boolean jitterAware) {
        this.jitterAware = jitterAware;
        estimates = readings.stream()
                .map(Reading::estimate)
                .filter(Objects::nonNull)
                .toList();
        totalPerSecond = readings.stream().mapToDouble(Reading::perSecond).sum();
        long[] times = estimates.stream()
                .filter(task -> task.service().samples() > 0 && !isIdle(task))
                .mapToLong(task -> task.service().meanNanos())
                .sorted()
                .toArray();
        // The lower median, so that of two tasks the slower is compared with the faster.
        medianNanos = times.length == 0 ? 0 : times[(times.length - 1) / 2];
    }

    static BoltView judge(String component, List<Reading> readings, List<Wiring.Edge> inputs) {
        boolean jitterAware = inputs.stream().anyMatch(edge -> edge.grouping().equals(Wiring.JITTER_AWARE));
        List<Wiring.Edge> shuffles =
                inputs.stream().filter(Wiring.Edge::shuffles).toList();
        BoltJudge judge = new BoltJudge(readings, jitterAware);
        List<TaskView> tasks =
                readings.stream().map(judge::view).sorted(TaskView.WORST_FIRST).toList();
        boolean hasChoice =
                readings.stream().mapToInt(Reading::executor).distinct().count() > 1;
        List<BoltView.Gain> gains = judge.reasonToRoute(tasks).filter(reason -> hasChoice).stream()
                .flatMap(reason -> shuffles.stream().map(edge -> new BoltView.Gain(edge.from(), edge.stream(), reason)))
                .toList();
        String grouping = jitterAware ? Wiring.JITTER_AWARE : shuffles.isEmpty() ? "other" : Wiring.SHUFFLE;
        return new BoltView(component, grouping, tasks, gains);
    }

    private TaskView view(Reading reading) {
        TaskView task = reading.blank();
        TaskEstimate estimate = reading.estimate();
        if (estimate == null) {
            return task;
        }
        Double share = totalPerSecond > 0 ? reading.perSecond() / totalPerSecond : null;
        List<String> notes = new ArrayList<>();
        TaskState state = stateOf(estimate, notes);
        TaskEstimate.Queue queue = estimate.queue();
        double stallAgo = queue.lastStallAgoNanos() / NANOS_PER_SECOND + Objects.requireNonNull(task.ageSeconds());
        if (!estimate.stalled() && queue.lastStallNanos() > 0 && stallAgo < MEMORY_SECONDS) {
            notes.add(format("stalled for %.1f s, %.0f s ago", queue.lastStallNanos() / NANOS_PER_SECOND, stallAgo));
        }
        boolean failing = estimate.service().failureRatio() > FAILING_RATIO;
        if (failing) {
            notes.add(format(
                    "fails %.0f %% of its tuples", 100 * estimate.service().failureRatio()));
        }
        if (state.isTrouble() || failing) {
            traffic(share).ifPresent(notes::add);
        }
        TaskView.Figures figures = new TaskView.Figures(
                isIdle(estimate) ? null : millis(estimate.jitterNanos()),
                isIdle(estimate) ? null : millis(estimate.service().meanNanos()),
                queue.backlog(),
                share == null ? null : rounded(share, 1e6),
                rounded(reading.perSecond(), 1e3),
                estimate.received(),
                rounded(estimate.service().failureRatio(), 1e3),
                millis(estimate.stallNanos()),
                millis(queue.lastStallNanos()));
        return new TaskView(
                task.task(), task.host(), task.port(), state, String.join("; ", notes), task.ageSeconds(), figures);
    }

    private TaskState stateOf(TaskEstimate task, List<String> notes) {
        long service = task.service().meanNanos();
        double behindSeconds = (double) task.queue().backlog() * service / NANOS_PER_SECOND;
        if (task.stalled()) {
            notes.add(format("stuck for %.1f s", task.stallNanos() / NANOS_PER_SECOND));
            return TaskState.STALLED;
        } else if (!isIdle(task) && isSlower(task.service())) {
            notes.add(format("%.1f times the median service time", (double) service / Math.max(1, medianNanos)));
            return TaskState.SLOW;
        } else if (task.queue().backlog() >= BEHIND_TUPLES && behindSeconds > 1) {
            notes.add(format("%.0f s behind", behindSeconds));
            return TaskState.SLOW;
        }
        return TaskState.OK;
    }

    /** Its jitter and service time are those of long ago, or it has none yet. */
    private static boolean isIdle(TaskEstimate task) {
        return task.queue().busyNanos() == 0
                && (task.service().samples() == 0 || task.service().ageNanos() / NANOS_PER_SECOND > MEMORY_SECONDS);
    }

    private boolean isSlower(TaskEstimate.Service service) {
        double margin = Math.max(NOTICEABLE_NANOS, CHANCE_NANOS / Math.max(1, service.samples()));
        return service.meanNanos() / SLOW_FACTOR > medianNanos && service.meanNanos() - medianNanos > margin;
    }

    /** A small share under another grouping is no sign of routing: the whole topology may be waiting for the task. */
    private Optional<String> traffic(@Nullable Double share) {
        if (share == null || estimates.size() < 2) {
            return Optional.empty();
        }
        if (share * estimates.size() >= SHUNNED) {
            return Optional.of("traffic still arrives");
        }
        return jitterAware ? Optional.of("traffic has moved away") : Optional.empty();
    }

    /** Routing needs a task to avoid, and a better one to go to. */
    private Optional<String> reasonToRoute(List<TaskView> worstFirst) {
        TaskView worst = worstFirst.get(0);
        List<TaskView> ok =
                worstFirst.stream().filter(task -> task.state() == TaskState.OK).toList();
        if (ok.isEmpty()) {
            return Optional.empty();
        } else if (worst.state().isTrouble()) {
            return Optional.of("task " + worst.task() + " is " + worst.state().label());
        } else if (!ok.get(0).note().isEmpty()) {
            return Optional.of("task " + ok.get(0).task() + " " + ok.get(0).note());
        }
        long erratic = estimates.stream()
                .filter(task -> !isIdle(task))
                .map(TaskEstimate::service)
                .filter(it -> it.samples() >= ERRATIC_SAMPLES
                        && it.deviationNanos() > Math.max(NOTICEABLE_NANOS, it.meanNanos() / 2))
                .count();
        return 2 * erratic > estimates.size() ? Optional.of("its calls vary widely in length") : Optional.empty();
    }

    private static double millis(long nanos) {
        return rounded(nanos / NANOS_PER_MILLI, 1e4);
    }

    private static double rounded(double value, double scale) {
        return Math.rint(value * scale) / scale;
    }

    @FormatMethod
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
