package org.apache.storm.jitter.route;

import java.util.Arrays;
import org.apache.storm.jitter.measure.TaskEstimate;
import org.apache.storm.jitter.report.Sighting;

/**
 * What a tuple costs at each target when nothing is queued there: service time, a margin for jitter, the hop to another
 * worker, and the replays that its failures cause.
 */
final class Costs {
    /** Stands in for the service time until some target has measured one. */
    private static final double NOMINAL_SERVICE_NANOS = 1e6;

    /** No service time is taken to be shorter, so that capacities stay finite. */
    private static final double MIN_SERVICE_NANOS = 20;

    /** Serializing, the wire and two hand-overs; under dense traffic, half of the transfer thread's polling step. */
    static final double HOP_NANOS = 500e3;

    /** The margin, in jitters. It reaches from the mean to about the slowest tenth. */
    private static final double MARGIN_JITTERS = 1.5;

    /** The standard deviation, and the mean change from sample to sample, are both about this many mean deviations. */
    private static final double SIGMA_PER_DEVIATION = 1.35;

    /** Costs within this share of the best are equal: no user would notice, and even shares are worth more. */
    private static final double INDIFFERENCE = 0.15;

    /** Service times within this share of the median are equal, which keeps a healthy rotation regular. */
    private static final double SAME_SPEED = 0.05;

    /** A task that fails everything is charged as if one tuple in a thousand got through. */
    private static final double MAX_FAILURE_RATIO = 0.999;

    /** Service time in nanoseconds, by target. */
    final double[] service;

    /** Nanoseconds above the cheapest target that is not down. */
    final double[] excess;

    private final double[] samples;
    private final double[] deviation;
    private final double[] failures;
    private final Median median = new Median();
    private final NoiseFilter filter;

    Costs(int targets) {
        service = new double[targets];
        excess = new double[targets];
        samples = new double[targets];
        deviation = new double[targets];
        failures = new double[targets];
        filter = new NoiseFilter(targets);
        Arrays.fill(service, NOMINAL_SERVICE_NANOS);
    }

    void update(Sighting[] targets, double horizonNanos) {
        for (int i = 0; i < targets.length; i++) {
            read(i, targets[i]);
        }
        double sigma = SIGMA_PER_DEVIATION * median.of(deviation, 0);
        double usualFailures = median.of(failures, 0);
        filter.apply(service, samples, sigma, NOMINAL_SERVICE_NANOS);
        filter.apply(excess, samples, (1 + MARGIN_JITTERS) * sigma, NOMINAL_SERVICE_NANOS);
        filter.apply(failures, samples, Math.sqrt(usualFailures * (1 - usualFailures)), 0);

        double usualService = median.of(service, 0);
        for (int i = 0; i < targets.length; i++) {
            boolean same = Math.abs(service[i] - usualService) <= SAME_SPEED * usualService;
            service[i] = Math.max(MIN_SERVICE_NANOS, same ? usualService : service[i]);
            if (targets[i] instanceof Sighting.Seen seen && !seen.local()) {
                excess[i] += HOP_NANOS;
            }
        }
        chargeFailures(targets, horizonNanos);

        double best = Double.MAX_VALUE;
        for (int i = 0; i < targets.length; i++) {
            best = targets[i] == Sighting.Blank.DOWN ? best : Math.min(best, excess[i]);
        }
        for (int i = 0; i < targets.length; i++) {
            excess[i] = Math.max(0, excess[i] - best * (1 + INDIFFERENCE));
        }
    }

    private void read(int i, Sighting target) {
        if (target instanceof Sighting.Seen seen && seen.estimate().service().samples() > 0) {
            TaskEstimate.Service measured = seen.estimate().service();
            service[i] = (double) measured.meanNanos();
            deviation[i] = (double) measured.deviationNanos();
            samples[i] = Math.max(1, measured.samples());
            failures[i] = measured.failureRatio();
            // Jitter counts as far as the task's own work explains it. The rest comes from its queue, which the
            // forecast covers, or from a stall that is over.
            double jitter = Math.min((double) seen.estimate().jitterNanos(), SIGMA_PER_DEVIATION * deviation[i]);
            excess[i] = service[i] + MARGIN_JITTERS * jitter;
        } else {
            service[i] = Double.NaN;
            deviation[i] = Double.NaN;
            samples[i] = Double.NaN;
            failures[i] = Double.NaN;
            excess[i] = Double.NaN;
        }
    }

    /**
     * Failing is quick, so a failing task looks fast. As far as it fails more than the most reliable target, it is
     * given that target's speed, and is charged for the attempts that it wastes.
     */
    private void chargeFailures(Sighting[] targets, double horizonNanos) {
        int reliable = 0;
        for (int i = 1; i < targets.length; i++) {
            boolean better = failures[i] < failures[reliable] || targets[reliable] == Sighting.Blank.DOWN;
            reliable = better && targets[i] != Sighting.Blank.DOWN ? i : reliable;
        }
        double attemptNanos = excess[reliable] + horizonNanos;
        for (int i = 0; i < targets.length; i++) {
            double extra = Math.min(MAX_FAILURE_RATIO, failures[i] - failures[reliable]);
            if (extra > 0) {
                service[i] = Math.max(service[i], Math.min(service[reliable], service[i] / (1 - extra)));
                excess[i] += attemptNanos * extra / (1 - extra);
            }
        }
    }
}
