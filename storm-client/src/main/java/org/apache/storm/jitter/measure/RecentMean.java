package org.apache.storm.jitter.measure;

/**
 * A mean and a mean absolute deviation in which old samples fade. Unlike a fixed-gain average it knows how many
 * samples it rests on, so the first sample after a long gap counts almost fully and a reader can tell how far to
 * trust it.
 *
 * <p>One thread adds. Any thread reads, and may see figures that are one sample apart.
 */
final class RecentMean {
    private volatile double mean;
    private volatile double deviation;
    private volatile double weight;

    /** Fades what is known by {@code exp(-fade)}, then adds {@code count} samples of the same value. */
    void add(double value, double count, double fade) {
        double newWeight = weight * Math.exp(-fade) + count;
        double gain = count / newWeight;
        double oldMean = mean;
        double newMean = oldMean + (value - oldMean) * gain;
        double oldDeviation = deviation;
        deviation = oldDeviation + (Math.abs(value - newMean) - oldDeviation) * gain;
        mean = newMean;
        weight = newWeight;
    }

    double mean() {
        return mean;
    }

    double deviation() {
        return deviation;
    }

    /** The number of samples that still count. */
    double weight() {
        return weight;
    }
}
