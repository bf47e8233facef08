package org.apache.storm.perf.topology;

/**
 * Times how long the task of {@link Scenario#RECOVER} waits for its traffic: from when it is well until it has served
 * half a second of an even share, less that half second. A recovery that never shows counts as a whole period.
 */
final class RecoveryTimer {
    private static final long SAMPLE_MILLIS = 500;

    private final double sampleTuples;
    private final Tally tally;
    private long recoveredAt;
    private long served;
    private boolean waiting;

    RecoveryTimer(double evenSharePerSecond, Tally tally) {
        this.sampleTuples = evenSharePerSecond * SAMPLE_MILLIS / 1000;
        this.tally = tally;
    }

    void onServed(long wallMillis) {
        long recovery = Scenario.recoveredAt(wallMillis);
        if (recovery != recoveredAt) {
            tally.atLeast(Tally.RECOVERY, waiting ? Scenario.PERIOD_MILLIS : 0);
            // The cycle in which the trial began is incomplete.
            waiting = recoveredAt != 0;
            recoveredAt = recovery;
            served = 0;
        }
        if (waiting && wallMillis >= recoveredAt && ++served >= sampleTuples) {
            waiting = false;
            tally.atLeast(Tally.RECOVERY, wallMillis - recoveredAt - SAMPLE_MILLIS);
        }
    }
}
