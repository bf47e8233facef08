package org.apache.storm.jitter.report;

import static org.apache.storm.jitter.report.Reports.MS;
import static org.apache.storm.jitter.report.Reports.TASK;
import static org.apache.storm.jitter.report.Reports.report;
import static org.apache.storm.jitter.report.Sighting.Blank.DOWN;
import static org.apache.storm.jitter.report.Sighting.Blank.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PeerReportsTest {
    /** The other worker's clock, when ours reads 0. */
    private static final long THEIRS = Long.MAX_VALUE - 5 * MS;

    private final PeerReports peer = new PeerReports();

    @Test
    void aWorkerThatNeverReportedIsNeutral() {
        assertThat(peer.sight(TASK, 60_000 * MS)).isEqualTo(UNKNOWN);
        assertThat(peer.needsHeartbeat(0)).isTrue();
    }

    @Test
    void aPeerWhoseFramesAreOftenLateMayMissTwoIntervals() {
        long at = 0;
        for (int i = 0; i < 100; i++) {
            at = 10 * i * MS + i % 2 * 6 * MS;
            peer.onFrame(report(1, THEIRS + 10 * i * MS, 10), at);
        }
        assertThat(seen(at + 20 * MS).overdueNanos()).isZero();
        assertThat(seen(at + 25 * MS).overdueNanos()).isEqualTo(5 * MS);
    }

    @Test
    void aPunctualPeersSilenceCountsSoonAndEndsInDown() {
        peer.onFrame(report(1, THEIRS, 10), 0);
        assertThat(seen(12 * MS).overdueNanos()).isZero();
        assertThat(seen(25 * MS).overdueNanos()).isEqualTo(12_500_000);
        assertThat(peer.needsHeartbeat(25 * MS)).isFalse();
        assertThat(peer.sight(TASK, 1100 * MS)).isEqualTo(DOWN);
        assertThat(peer.needsHeartbeat(1100 * MS)).isTrue();
    }

    @Test
    void aReportGoesOnAgeingWhileItsWorkerIsSilentOrAway() {
        assertThat(peer.ageNanos(500 * MS)).isZero();
        peer.onFrame(report(1, THEIRS, 10), 0);
        assertThat(peer.ageNanos(5000 * MS)).isEqualTo(5000 * MS);
        peer.onDisconnected(6000 * MS);
        assertThat(peer.ageNanos(6000 * MS)).isEqualTo(6000 * MS);
        assertThat(peer.ageNanos(60_000 * MS)).as("back, as a stock worker").isZero();
    }

    @Test
    void theSendersOwnPauseIsNotSilence() {
        peer.onFrame(report(1, THEIRS, 10), 0);
        peer.excuse(5000 * MS);
        assertThat(seen(5010 * MS).overdueNanos()).isZero();
    }

    @Test
    void aFrameThatWaitedInABufferIsKnownToBeOld() {
        peer.onFrame(report(1, THEIRS, 10), 0);
        peer.onFrame(report(1, THEIRS + 10 * MS, 10), 410 * MS);
        assertThat(seen(410 * MS).takenAt()).isBetween(10 * MS, 11 * MS);
        assertThat(seen(410 * MS).horizonNanos()).isBetween(409 * MS, 410 * MS);
    }

    @Test
    void aHeartbeatCountsOnlyOnceItHasChanged() {
        peer.onBeat(report(1, THEIRS, 1000), 0);
        peer.onBeat(report(1, THEIRS, 1000), 500 * MS);
        assertThat(peer.sight(TASK, 500 * MS)).isEqualTo(UNKNOWN);
        peer.onBeat(report(1, THEIRS + 1000 * MS, 1000), 1000 * MS);
        assertThat(seen(1000 * MS).horizonNanos()).isEqualTo(1000 * MS);
    }

    @Test
    void anOlderHeartbeatDoesNotReviveAFrozenWorker() {
        peer.onBeat(report(1, THEIRS - 2000 * MS, 15_000), -MS);
        peer.onFrame(report(1, THEIRS, 10), 0);
        peer.onBeat(report(1, THEIRS - 1000 * MS, 15_000), 2000 * MS);
        assertThat(peer.sight(TASK, 2000 * MS)).isEqualTo(DOWN);
    }

    @Test
    void aRestartedWorkerIsDownUntilItReportsOrProvesToBeStock() {
        peer.onFrame(report(1, THEIRS, 10), 0);
        peer.onDisconnected(10 * MS);
        assertThat(peer.sight(TASK, 5000 * MS)).isEqualTo(DOWN);
        assertThat(peer.sight(TASK, 16_000 * MS)).isEqualTo(UNKNOWN);
        peer.onFrame(report(2, 0, 10), 17_000 * MS);
        assertThat(seen(17_000 * MS).takenAt()).isEqualTo(17_000 * MS);
    }

    @Test
    void aTaskThatItsWorkerDoesNotListHasMovedAway() {
        peer.onFrame(report(1, THEIRS, 10), 0);
        assertThat(peer.sight(TASK + 1, 0)).isEqualTo(DOWN);
    }

    private Sighting.Seen seen(long now) {
        return (Sighting.Seen) peer.sight(TASK, now);
    }
}
