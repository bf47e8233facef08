package org.apache.storm.perf.topology;

import java.util.Locale;
import java.util.random.RandomGenerator;

/** How the tasks behave. Times are multiples of the healthy service time, which is 5 ms by default. */
public enum Scenario {
    /** All alike. */
    STEADY(0.55),
    /** All alike, with exponential service. */
    RANDOM(0.70),
    /** Uniform noise on top, from none on the first task to three service times on the last. */
    LADDER(0.33),
    /** The second task is 2.5 times slower. On three workers it shares one with a spout. */
    SLOW(0.37),
    /** The same for the first task, whose worker has no spout. Shuffle, which stays local, then never meets it. */
    SLOW_REMOTE(0.37),
    /** One task is 6 times slower, another one every 4 s. */
    MOVING(0.55),
    /** One call in 1,000 takes 70 service times. */
    STALL(0.55),
    /** A worker without a spout is stopped for 400 ms in every 4 s. */
    FREEZE(0.55),
    /** More is offered than the tasks can do, and the first is 10 times slower. */
    OVERLOAD(1.2),
    /** The first task is 10 times slower for 4 s, then healthy for 4 s. */
    RECOVER(0.55),
    /** Like {@link #STEADY}, but idle bolts wait as they do by default. */
    HEALTHY(0.55);

    public static final long PERIOD_MILLIS = 4000;
    public static final long FREEZE_MILLIS = 400;

    private final double load;

    Scenario(double load) {
        this.load = load;
    }

    /** The offered rate, as a share of what healthy tasks could do. */
    public double load() {
        return load;
    }

    /** How many healthy service times this call takes. All tasks read the same {@code wallMillis}. */
    public double serviceFactor(int task, int tasks, long wallMillis, RandomGenerator random) {
        return switch (this) {
            case STEADY, FREEZE, HEALTHY -> 1;
            case RANDOM -> random.nextExponential();
            case LADDER -> 1 + 3 * random.nextDouble() * task / Math.max(1, tasks - 1);
            case SLOW -> task == Math.min(1, tasks - 1) ? 2.5 : 1;
            case SLOW_REMOTE -> task == 0 ? 2.5 : 1;
            case MOVING -> wallMillis / PERIOD_MILLIS % tasks == task ? 6 : 1;
            case STALL -> random.nextInt(1000) == 0 ? 70 : 1;
            case OVERLOAD -> task == 0 ? 10 : 1;
            case RECOVER -> task == 0 && recoveredAt(wallMillis) > wallMillis ? 10 : 1;
        };
    }

    /** In {@link #RECOVER}, when the first task is well again in the cycle that holds this time. */
    static long recoveredAt(long wallMillis) {
        return wallMillis - wallMillis % (2 * PERIOD_MILLIS) + PERIOD_MILLIS;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
