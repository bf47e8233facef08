package org.apache.storm.jitter.control;

import static org.apache.storm.jitter.control.SimCluster.MS;
import static org.apache.storm.jitter.control.SimCluster.SECOND;
import static org.apache.storm.jitter.control.Works.BAD;
import static org.apache.storm.jitter.control.Works.STEADY;
import static org.apache.storm.jitter.control.Works.cluster;
import static org.apache.storm.jitter.control.Works.one;
import static org.apache.storm.jitter.control.Works.p99;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.apache.storm.jitter.control.SimCluster.Call;
import org.apache.storm.jitter.control.SimCluster.Work;
import org.junit.jupiter.api.Test;

/** The product's meters and planner against tasks that go wrong, in virtual time. A share of 1 is an even share. */
class MisbehavingTasksTest {
    private static final Work FAILS_AT_ONCE = (task, now, random) -> new Call(10_000, true, 0, 0);

    /** Sixty listeners leave a regular report only every 60 ms. */
    @Test
    void aShortStallIsAvoidedInALargeCluster() {
        SimCluster cluster = new SimCluster(60, 120, 7)
                .work((task, now, random) -> Call.of(random.nextInt(1000) == 0 ? 350 * MS : 5 * MS))
                .senders(60, 0.55 * 120 * 200);
        cluster.run(1);
        SimResult result = cluster.run(3);
        assertThat(result.millisAt(99)).isLessThan(50);
        assertThat(result.frames() / 60 / 3).isLessThan(1020);
    }

    @Test
    void stallsLeaveTheTail() {
        Work stalls = (task, now, random) -> Call.of(random.nextInt(1000) == 0 ? 350 * MS : 5 * MS);
        assertThat(p99(cluster(stalls, 0.55, c -> c.roundRobin(true)))).isGreaterThan(250);
        assertThat(p99(cluster(stalls, 0.55, c -> c))).isLessThan(20);
    }

    @Test
    void aSlowTaskGetsOnlyProbes() {
        assertThat(cluster(Works.SLOW, 0.3, c -> c).run(20).share(BAD)).isBetween(0.002, 0.05);
    }

    @Test
    void aTaskThatFailsEverythingAtOnceGetsLessNotMore() {
        assertThat(cluster(one(FAILS_AT_ONCE)).run(10).share(BAD)).isLessThan(0.03);
    }

    @Test
    void theOneTaskThatWorksIsPreferredToAMajorityThatFails() {
        Work work = (task, now, random) -> (task == BAD ? STEADY : FAILS_AT_ONCE).call(task, now, random);
        SimCluster cluster = cluster(work, 0.05, c -> c);
        cluster.run(20);
        assertThat(cluster.run(20).share(BAD)).isGreaterThan(8.5);
    }

    @Test
    void ifAllFailAlikeTrafficStaysEven() {
        assertEven(cluster((task, now, random) -> new Call(5 * MS, true, 0, 0)).run(10));
        assertEven(cluster((task, now, random) -> new Call(5 * MS, random.nextBoolean(), 0, 0))
                .run(20));
    }

    @Test
    void ifAllFailAtOnceTheTasksOfAWorkerStillShareAlike() {
        SimResult result = cluster(FAILS_AT_ONCE).run(10);
        assertThat(result.share(0) / result.share(3)).isBetween(0.95, 1.05);
        assertThat(result.share(0) / result.share(1)).isBetween(0.9, 1.1);
    }

    @Test
    void aTaskThatHangsForGoodGetsNothingAndItsQueueDoesNotFill() {
        SimCluster cluster = cluster(STEADY).work(one((task, now, random) -> Call.of(1e15)));
        cluster.run(0.1);
        SimResult result = cluster.run(60);
        assertThat(result.share(BAD)).isZero();
        assertThat(cluster.tasks.get(BAD).backlog()).isLessThan(5);
        assertThat(result.millisAt(100)).isLessThan(30);
    }

    @Test
    void aRecoveredTaskIsBackInAboutTwoSecondsWithoutStampedeOrFlapping() {
        for (Work trouble : new Work[] {Works.SLOW, one(FAILS_AT_ONCE), one((task, now, random) -> Call.of(50 * MS))}) {
            SimCluster cluster = cluster(trouble);
            assertThat(cluster.run(5).share(BAD)).isLessThan(0.15);
            cluster.work(STEADY);
            for (int quarter = 0; quarter < 40; quarter++) {
                SimResult result = cluster.run(0.25);
                assertThat(result.share(BAD)).as("quarter %d", quarter).isBetween(quarter < 9 ? 0 : 0.75, 1.3);
            }
        }
    }

    @Test
    void ofTwoTasksWithTheSameMeanTheSteadyOneIsPreferred() {
        Work uniform = (task, now, random) -> Call.of(random.nextLong(10 * MS));
        Work spiky = (task, now, random) -> Call.of(random.nextInt(10) == 0 ? 41 * MS : MS);
        for (Work erratic : new Work[] {uniform, spiky}) {
            SimCluster pair = new SimCluster(3, 2, task -> 2, 42)
                    .work((task, now, random) -> (task == 0 ? erratic : STEADY).call(task, now, random))
                    .senders(2, 120);
            pair.run(5);
            SimResult result = pair.run(60);
            assertThat(result.share(1) / result.share(0)).isGreaterThan(1.5);
        }
    }

    @Test
    void aBoltThatAcksFromAnotherThreadIsJudgedByItsAcks() {
        SimCluster cluster = cluster(async(20 * MS, 20 * MS));
        assertEven(cluster.run(10));
        cluster.work(async(20 * MS, 200 * MS)).run(1);
        assertThat(cluster.run(10).share(BAD)).isLessThan(0.05);
        cluster.work(async(20 * MS, 20 * MS)).run(3);
        assertEven(cluster.run(10));
        cluster.work(async(20 * MS, -1)).run(1);
        assertThat(cluster.run(10).share(BAD)).isLessThan(0.05);
    }

    @Test
    void boltsThatNeverAckAreNeitherStarvedNorStalled() {
        Work silent = (task, now, random) -> new Call(5 * MS, false, -1, 0);
        assertEven(cluster(silent).run(20));
        assertEven(cluster(one(silent)).run(20));
    }

    @Test
    void sendersSteerAwayFromBackpressure() {
        assertThat(cluster(one((task, now, random) -> new Call(5 * MS, false, 0, 40 * MS)))
                        .run(10)
                        .share(BAD))
                .isLessThan(0.03);
    }

    @Test
    void inOverloadThroughputIsTheSumOfWhatTheTasksCanDo() {
        SimCluster cluster = cluster(one((task, now, random) -> Call.of(50 * MS)), 1.0, c -> c);
        assertThat(cluster.run(10).finished() / 10.0).isGreaterThan(0.97 * 8.1 * 200);
    }

    @Test
    void aFrozenWorkerIsNoticedByItsSilence() {
        assertThat(p99(cluster(STEADY, 0.55, c -> c.freezeRegularly(2, 400 * MS, 4 * SECOND))))
                .isLessThan(14);
    }

    static void assertEven(SimResult result) {
        double[] shares = result.shares();
        assertThat(Arrays.stream(shares).max().orElseThrow()
                        / Arrays.stream(shares).min().orElseThrow())
                .as(Arrays.toString(shares))
                .isLessThan(1.1);
    }

    private static Work async(long usualNanos, long badNanos) {
        return (task, now, random) -> new Call(20_000, false, task == BAD ? badNanos : usualNanos, 0);
    }
}
