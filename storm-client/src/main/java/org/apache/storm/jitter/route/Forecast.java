package org.apache.storm.jitter.route;

import org.apache.storm.jitter.measure.TaskEstimate;
import org.apache.storm.jitter.report.Sighting;

/**
 * How long a tuple would wait at each target. A report sets the time at which the target will be free, and each tuple
 * that this worker has sent since then adds one service time.
 */
final class Forecast {
    /** A call or a silence that has overrun is expected to go on for this many times as long as it has so far. */
    private static final double OVERRUN_FACTOR = 2;

    /** A report may miss what was sent this long before it: a full poll of the transfer thread, and the wire. */
    private static final double IN_FLIGHT_NANOS = 2 * Costs.HOP_NANOS;

    /** Nanoseconds, by target. */
    final double[] wait;

    /** Relative to the latest plan, which keeps it small enough for a double. */
    private final double[] freeIn;

    private final long[] takenAt;
    private final Median median = new Median();

    Forecast(int targets) {
        wait = new double[targets];
        freeIn = new double[targets];
        takenAt = new long[targets];
    }

    /**
     * Moves the forecast to the present.
     *
     * @param spent the plan that was in force for the last {@code elapsedNanos}
     * @param sent the tuples sent by that plan
     * @param aheadNanos how far from now the next plan's average tuple will arrive
     */
    void update(
            Sighting[] targets,
            double[] service,
            Plan spent,
            long sent,
            long elapsedNanos,
            double aheadNanos,
            long now) {
        for (int i = 0; i < targets.length; i++) {
            freeIn[i] -= (double) elapsedNanos;
            if (targets[i] instanceof Sighting.Seen seen && seen.takenAt() != takenAt[i]) {
                takenAt[i] = seen.takenAt();
                freeIn[i] = (seen.takenAt() - now) + workNanos(seen.estimate(), service[i]);
            }
        }

        // Choosing reads no clock, so the sends are taken to have been evenly spaced.
        int picks = (int) Math.min(sent, spent.picks.length);
        for (int p = 0; p < picks; p++) {
            int i = spent.picks[p];
            if (targets[i] instanceof Sighting.Seen seen && !seen.local()) {
                double sentIn = ((p + 0.5) / picks - 1) * (double) elapsedNanos;
                if (sentIn + IN_FLIGHT_NANOS > (double) (seen.takenAt() - now)) {
                    double tuples = p < spent.loopStart ? 1 : (double) sent / picks;
                    freeIn[i] = Math.max(freeIn[i], sentIn + Costs.HOP_NANOS) + tuples * service[i];
                }
            }
        }

        for (int i = 0; i < targets.length; i++) {
            wait[i] = targets[i] instanceof Sighting.Seen seen
                    ? Math.max(freeIn[i] - aheadNanos, leastNanos(seen, service[i], aheadNanos))
                    : Double.NaN;
        }
        double usual = median.of(wait, 0);
        for (int i = 0; i < targets.length; i++) {
            wait[i] = Double.isNaN(wait[i]) ? usual : wait[i];
        }
    }

    /** The wait that only a new report ends, however much time passes. */
    private static double leastNanos(Sighting.Seen seen, double service, double planNanos) {
        TaskEstimate task = seen.estimate();
        double horizon = (double) seen.horizonNanos();
        if (seen.overdueNanos() > 0 || task.stuck()) {
            return OVERRUN_FACTOR * (horizon + (double) seen.overdueNanos());
        }
        // Others keep refilling a queue, so each plan within the horizon withholds its share of the backlog.
        return seen.local() ? 0 : task.queue().backlog() * service * planNanos / Math.max(planNanos, horizon);
    }

    /** The queue, and what is left of the call in hand. */
    private static double workNanos(TaskEstimate task, double service) {
        double busy = (double) task.queue().busyNanos();
        double left;
        if (busy == 0) {
            left = 0;
        } else if (busy > Math.max(service, task.service().usualNanos())) {
            left = OVERRUN_FACTOR * busy;
        } else {
            // The more a task's calls vary, the less it helps to know how long this one has run.
            left = Math.max(service - busy, (double) task.service().deviationNanos());
        }
        return task.queue().backlog() * service + left;
    }
}
