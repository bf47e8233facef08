package org.apache.storm.jitter.route;

/**
 * Pulls each target's figure toward the median, as far as its distance could be chance. Without this, equal tasks with
 * variable work would be told apart by their last few tuples.
 *
 * <p>A figure keeps the larger of two shares of its distance d. With a standard error e, one is {@code 1 - (3e/d)^2},
 * which trusts a lone outlier. The other is the empirical Bayes share {@code t^2 / (t^2 + e^2)}, where t is the spread
 * among all targets beyond what chance explains, which trusts small steps when the tasks clearly do differ.
 */
final class NoiseFilter {
    /** A lone difference counts from this many standard errors on. */
    private static final double SIGNIFICANT_ERRORS = 3;

    /** The standard deviation of a normal distribution, in median absolute deviations. */
    private static final double SIGMA_PER_MAD = 1.48;

    /** The spread of a few targets is itself noisy, so it must be this many times what chance explains, squared. */
    private static final double CHANCE_MARGIN = 2;

    private final Median median = new Median();
    private final double[] distances;

    NoiseFilter(int targets) {
        distances = new double[targets];
    }

    /**
     * Filters the values in place. NaN stands for unknown, and becomes the median.
     *
     * @param sigma the standard deviation of one sample
     */
    void apply(double[] values, double[] samples, double sigma, double fallback) {
        double center = median.of(values, fallback);
        for (int i = 0; i < values.length; i++) {
            distances[i] = Math.abs(values[i] - center);
        }
        double spread = SIGMA_PER_MAD * median.of(distances, 0);
        double variance = sigma * sigma;
        double real = Math.max(0, spread * spread - CHANCE_MARGIN * variance / median.of(samples, 1));
        for (int i = 0; i < values.length; i++) {
            double distance = values[i] - center;
            if (Double.isNaN(distance)) {
                values[i] = center;
            } else if (distance != 0 && variance > 0) {
                double error = variance / samples[i];
                double alone = 1 - SIGNIFICANT_ERRORS * SIGNIFICANT_ERRORS * error / (distance * distance);
                values[i] = center + distance * Math.max(alone, real / (real + error));
            }
        }
    }
}
