package org.apache.storm.jitter.report;

import org.apache.storm.jitter.measure.TaskEstimate;

/** What a sender knows of one target task. */
public sealed interface Sighting {
    /** A target without figures. */
    enum Blank implements Sighting {
        /** Its worker does not report, as a stock one does not. It is taken to be like the others. */
        UNKNOWN,
        /** A tuple sent there would be dropped, or would wait for nobody knows how long. */
        DOWN
    }

    /**
     * A target with figures.
     *
     * @param takenAt when they were true, on the sender's clock
     * @param horizonNanos how long it takes until the reports show what is sent now
     * @param overdueNanos how far its worker's silence exceeds what is normal
     * @param local whether it runs in the sender's worker
     */
    record Seen(TaskEstimate estimate, long takenAt, long horizonNanos, long overdueNanos, boolean local)
            implements Sighting {}
}
