package org.apache.storm.perf.topology;

import java.io.Serializable;

/**
 * The size of a latency trial.
 *
 * @param tasks in each stage
 * @param serviceMicros what a healthy task takes for a tuple
 * @param spins whether that time is spent on a core, and not parked
 * @param wireMillis a delay that is added between workers, in each direction
 */
public record Shape(int workers, int spouts, int tasks, int stages, int serviceMicros, boolean spins, int wireMillis)
        implements Serializable {
    public static final Shape STANDARD = new Shape(3, 2, 9, 1, 5000, false, 0);

    /** Tuples a second at this share of what healthy tasks could do. */
    public double rateAt(double load) {
        return load * tasks * 1e6 / serviceMicros;
    }
}
