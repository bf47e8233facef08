package org.apache.storm.jitter.route;

import org.apache.storm.jitter.measure.Rate;
import org.apache.storm.jitter.report.Sighting;

/** How much flows to a route's targets, from this worker and from all, and how long it goes unseen. */
final class Traffic {
    /** Even a lone sender takes turns among targets that are this close, in service times. */
    private static final double MIN_CROWD = 0.25;

    /** The weight of the latest plan in the average life of a plan. */
    private static final double PLAN_GAIN = 1.0 / 16;

    private final Rate own = new Rate();
    private final Median median = new Median();
    private final double[] horizons;
    private double totalPerNano;
    private double planNanos;
    private double horizonNanos;

    Traffic(int targets) {
        horizons = new double[targets];
    }

    void update(Sighting[] targets, long sent, long elapsedNanos) {
        own.add(sent, elapsedNanos);
        planNanos = planNanos == 0 ? (double) elapsedNanos : planNanos + (elapsedNanos - planNanos) * PLAN_GAIN;

        double perSecond = 0;
        int reporting = 0;
        int unknown = 0;
        for (int i = 0; i < targets.length; i++) {
            horizons[i] = Double.NaN;
            if (targets[i] instanceof Sighting.Seen seen) {
                perSecond += seen.estimate().perSecond();
                reporting++;
                horizons[i] = seen.local() ? Double.NaN : (double) seen.horizonNanos();
            } else if (targets[i] == Sighting.Blank.UNKNOWN) {
                unknown++;
            }
        }
        perSecond *= 1 + (double) unknown / Math.max(1, reporting);
        totalPerNano = Math.max(perSecond, own.perSecond()) / 1e9;
        horizonNanos = Math.max(planNanos, median.of(horizons, 0));
    }

    double totalPerNano() {
        return totalPerNano;
    }

    double ownShare() {
        return totalPerNano == 0 ? 1 : own.perSecond() / 1e9 / totalPerNano;
    }

    /** How long a plan is in force. */
    double planNanos() {
        return planNanos;
    }

    double horizonNanos() {
        return horizonNanos;
    }

    /** The tuples that this worker is expected to send by one plan. */
    double ownPerPlan() {
        return own.perSecond() / 1e9 * planNanos;
    }

    /** Spreads all tuples that arrive within the horizon, but for a plan's own picks, over those picks. */
    double crowd(int planLength) {
        double picks = Math.min(ownPerPlan(), planLength);
        return Math.max(MIN_CROWD, (totalPerNano * horizonNanos - picks) / Math.max(1, picks));
    }
}
