package org.apache.storm.jitter.measure;

/**
 * One task at one moment. Every figure is finite and not negative.
 *
 * @param task the task's id
 * @param received the tuples that it has taken from its queue since its worker started
 * @param perSecond the recent rate of those
 * @param jitterNanos RFC 1889 jitter of its transit time (queue wait plus service), counting a stall in progress
 * @param service what a tuple costs it
 * @param queue the state of its executor, which all tasks of that executor share
 */
public record TaskEstimate(int task, long received, float perSecond, long jitterNanos, Service service, Queue queue) {
    /** An idle executor polls in steps of a millisecond and threads wait for a core: such pauses are no stall. */
    static final long MIN_STALL_NANOS = 100_000_000;

    /** Longer than a thread commonly waits for a core. */
    private static final long MIN_STUCK_NANOS = 20_000_000;

    /** A call is still usual this many mean deviations above the mean. */
    private static final int USUAL_DEVIATIONS = 3;

    /** A stall lasts at least this many usual calls. */
    private static final int STALL_CALLS = 4;

    public TaskEstimate {
        require(task >= 0 && received >= 0 && jitterNanos >= 0 && perSecond >= 0 && Float.isFinite(perSecond));
    }

    /** Whether the executor has had work, and finished none, for far longer than a call usually takes. */
    public boolean stalled() {
        return queue.busyNanos > service.stallNanos();
    }

    /** The length so far of a stall in progress, or 0. */
    public long stallNanos() {
        return stalled() ? queue.busyNanos : 0;
    }

    /** Like {@link #stalled}, but sooner and less sure: enough to send elsewhere, not to tell an operator. */
    public boolean stuck() {
        return queue.busyNanos > Math.max(MIN_STUCK_NANOS, STALL_CALLS * service.usualNanos());
    }

    private static void require(boolean valid) {
        if (!valid) {
            throw new IllegalArgumentException("a task's figure is out of range");
        }
    }

    /**
     * What a tuple costs a task.
     *
     * @param meanNanos the time in {@code execute}, or until the ack for a bolt that acks from another thread
     * @param deviationNanos the mean absolute deviation from that
     * @param samples how many samples the figures rest on; 0 means that nothing is known
     * @param ageNanos the time since the last sample
     * @param failureRatio the share of its answers that are failures
     */
    public record Service(long meanNanos, long deviationNanos, float samples, long ageNanos, float failureRatio) {
        public Service {
            require(meanNanos >= 0 && deviationNanos >= 0 && ageNanos >= 0);
            require(samples >= 0 && Float.isFinite(samples) && failureRatio >= 0 && failureRatio <= 1);
        }

        /** The longest that an ordinary call takes. */
        public double usualNanos() {
            return meanNanos + (double) USUAL_DEVIATIONS * deviationNanos;
        }

        double stallNanos() {
            return Math.max(MIN_STALL_NANOS, STALL_CALLS * usualNanos());
        }
    }

    /**
     * The state of an executor.
     *
     * @param ready whether its bolts are prepared
     * @param backlog the tuples in its receive queue
     * @param busyNanos how long it has had work without finishing any
     * @param lastStallNanos the length of its latest stall, or 0 if it has had none
     * @param lastStallAgoNanos the time since that stall was last seen
     */
    public record Queue(boolean ready, int backlog, long busyNanos, long lastStallNanos, long lastStallAgoNanos) {
        public Queue {
            require(backlog >= 0 && busyNanos >= 0 && lastStallNanos >= 0 && lastStallAgoNanos >= 0);
        }
    }
}
