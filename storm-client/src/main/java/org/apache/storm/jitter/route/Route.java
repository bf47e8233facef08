package org.apache.storm.jitter.route;

import java.util.List;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import org.apache.storm.jitter.report.Sighting;

/**
 * Plans where one worker sends its tuples for one set of tasks. All groupers of the worker that feed those tasks share
 * the route, so they never collide with each other, and planning does not grow with their number.
 *
 * <p>A target's expected finish is its {@link Forecast wait} plus its {@link Costs cost}. The {@link Scheduler} levels
 * those, given the {@link Traffic}, and the {@link Prober} keeps an eye on the losers.
 *
 * <p>The control thread plans. Emitting threads read the plan through a {@link Chooser}.
 */
public final class Route {
    /** A plan has at least this many picks for each target, so that a burst which outruns it is still spread well. */
    private static final int MIN_PICKS_PER_TARGET = 2;

    /** And at most this many, which bounds the work of planning. */
    private static final int MAX_PICKS_PER_TARGET = 16;

    /** With few targets a plan is as long as with this many, so that it can express small shares. */
    private static final int MIN_SIZED_TARGETS = 16;

    /** The emitting threads claim from a plan about this many times, once there are more tuples than that. */
    private static final int CLAIMS_PER_PLAN = 64;

    /** Bounds what a thread claims and leaves unused. */
    private static final int MAX_BLOCK = 256;

    /** A target that costs this many service times more gives up half of its share of the spare capacity. */
    private static final double HALF_PREFERENCE_SERVICES = 4;

    private final List<Integer> tasks;
    private final List<List<Integer>> choices;
    private final RandomGenerator random;
    private final Sighting[] targets;
    private final double[] finish;
    private final Traffic traffic;
    private final Costs costs;
    private final Forecast forecast;
    private final Scheduler scheduler;
    private final Prober prober;

    private volatile Plan plan;
    private boolean scheduled;
    private long plannedAt;

    /** Until the first {@link #replan}, the tasks take turns in a random order. */
    public Route(List<Integer> tasks, RandomGenerator random, long now) {
        this.tasks = List.copyOf(tasks);
        this.choices = tasks.stream().map(List::of).toList();
        this.random = random;
        int size = tasks.size();
        this.targets = new Sighting[size];
        this.finish = new double[size];
        this.traffic = new Traffic(size);
        this.costs = new Costs(size);
        this.forecast = new Forecast(size);
        this.scheduler = new Scheduler(size, random);
        this.prober = new Prober(size, random, now);
        this.plan = evenPlan(size, random);
        this.plannedAt = now;
    }

    /** Replaces the plan, given what is known of each task now. */
    public void replan(IntFunction<Sighting> sight, long now) {
        long elapsed = now - plannedAt;
        if (targets.length == 1 || elapsed <= 0) {
            return;
        }
        plannedAt = now;
        int up = 0;
        for (int i = 0; i < targets.length; i++) {
            Sighting target = sight.apply(tasks.get(i));
            boolean preparing = target instanceof Sighting.Seen seen
                    && !seen.estimate().queue().ready();
            targets[i] = preparing ? Sighting.Blank.DOWN : target;
            up += targets[i] == Sighting.Blank.DOWN ? 0 : 1;
        }

        // The few tuples that are sent between here and the new plan go uncounted until the next reports.
        Plan spent = plan;
        long sent = spent.claimed();
        if (scheduled) {
            scheduler.advance(spent, sent);
        }
        traffic.update(targets, sent, elapsed);
        if (up == 0) {
            spreadEvenly();
            return;
        }
        costs.update(targets, traffic.horizonNanos());
        forecast.update(targets, costs.service, spent, sent, elapsed, traffic.planNanos(), now);
        plan = schedule(up, prober.next(targets, traffic, sent > 0, elapsed, now));
        scheduled = true;
    }

    /** Falls back to taking turns, for when nothing better can be planned. */
    public void spreadEvenly() {
        plan = evenPlan(targets.length, random);
        scheduled = false;
    }

    Plan plan() {
        return plan;
    }

    List<Integer> choice(int target) {
        return choices.get(target);
    }

    private Plan schedule(int up, int probe) {
        double tuples = traffic.ownPerPlan();
        int sized = Math.max(targets.length, MIN_SIZED_TARGETS);
        int length = (int) Math.max(MIN_PICKS_PER_TARGET * sized, Math.min(2 * tuples, MAX_PICKS_PER_TARGET * sized));
        // Whole rounds, so that a plan which repeats is exactly even among equals.
        length -= length % up;
        expectFinishes(Math.max(0, tuples / length - 1));

        int loopStart = probe == Prober.NONE ? 0 : 1;
        int[] picks = new int[loopStart + length];
        picks[0] = probe;
        scheduler.fill(picks, loopStart, finish, costs.service, traffic.crowd(length));
        return new Plan(picks, loopStart, (int) Math.max(1, Math.min(tuples / CLAIMS_PER_PLAN, MAX_BLOCK)));
    }

    /** {@code repeats} is how often each pick will be used again before the next plan. */
    private void expectFinishes(double repeats) {
        double capacity = 0;
        for (int i = 0; i < targets.length; i++) {
            capacity += targets[i] == Sighting.Blank.DOWN ? 0 : 1 / costs.service[i];
        }
        // Levelling treats all that arrives within the horizon as if it queued, though much of it is long done by
        // then. That would drown costs that are small against the horizon, so they also claim the spare time in it.
        double spareNanos = traffic.horizonNanos() * Math.max(0, 1 - traffic.totalPerNano() / capacity);
        for (int i = 0; i < targets.length; i++) {
            double excess = costs.excess[i];
            double preference = excess / (excess + HALF_PREFERENCE_SERVICES * costs.service[i]);
            finish[i] = targets[i] == Sighting.Blank.DOWN
                    ? Double.POSITIVE_INFINITY
                    : forecast.wait[i] + excess + preference * spareNanos + repeats * costs.service[i];
        }
    }

    private static Plan evenPlan(int size, RandomGenerator random) {
        int[] picks = new int[size];
        for (int i = 0; i < size; i++) {
            int other = random.nextInt(i + 1);
            picks[i] = picks[other];
            picks[other] = i;
        }
        return new Plan(picks, 0, 1);
    }
}
