package org.apache.storm.jitter.control;

import static org.apache.storm.jitter.control.MisbehavingTasksTest.assertEven;
import static org.apache.storm.jitter.control.SimCluster.MS;
import static org.apache.storm.jitter.control.SimCluster.SECOND;
import static org.apache.storm.jitter.control.Works.BAD;
import static org.apache.storm.jitter.control.Works.RANDOM;
import static org.apache.storm.jitter.control.Works.SLOW;
import static org.apache.storm.jitter.control.Works.STEADY;
import static org.apache.storm.jitter.control.Works.cluster;
import static org.apache.storm.jitter.control.Works.one;
import static org.apache.storm.jitter.control.Works.p99;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.storm.jitter.control.SimCluster.Call;
import org.apache.storm.jitter.control.SimCluster.Work;
import org.junit.jupiter.api.Test;

/** Routing when the lanes, or the workers behind them, go wrong. In virtual time. */
class FailingReportsTest {
    private static final UnaryOperator<SimCluster> HEARTBEAT_ONLY = cluster -> cluster.reportMillis(0);
    private static final UnaryOperator<SimCluster> ROUND_ROBIN = cluster -> cluster.roundRobin(true);

    @Test
    void theHeartbeatAloneSteersAroundASlowTask() {
        assertThat(p99(cluster(SLOW, 0.37, HEARTBEAT_ONLY))).isLessThan(0.7 * p99(cluster(SLOW, 0.37, ROUND_ROBIN)));
    }

    @Test
    void theHeartbeatAloneCostsHealthyTasksNothing() {
        for (Work work : new Work[] {STEADY, RANDOM}) {
            assertThat(cluster(work, 0.7, HEARTBEAT_ONLY).run(60).millisAt(99))
                    .isLessThan(1.1 * cluster(work, 0.7, ROUND_ROBIN).run(60).millisAt(99));
        }
    }

    @Test
    void theHeartbeatAloneShunsATaskThatHangs() {
        SimCluster cluster = cluster(STEADY, 0.5, HEARTBEAT_ONLY).work(one((task, now, random) -> Call.of(1e15)));
        cluster.run(3);
        assertThat(cluster.run(20).share(BAD)).isZero();
    }

    @Test
    void heartbeatsAndFramesAreBounded() {
        SimResult steering = cluster(SLOW, 0.37, HEARTBEAT_ONLY).run(30);
        assertThat(steering.frames()).isZero();
        assertThat(steering.beats()).isEqualTo(3 * 30);

        SimCluster steady = cluster(STEADY);
        assertThat(steady.run(15).beats()).as("following up the start").isLessThanOrEqualTo(3 * 4);
        SimResult usual = steady.run(30);
        assertThat(usual.frames()).isEqualTo(3 * 2 * 100 * 30);
        assertThat(usual.beats()).isEqualTo(3 * 2);

        SimCluster large = new SimCluster(50, 100, 1).work(STEADY).senders(2, 1000);
        large.run(1);
        assertThat(large.run(5).frames() / 50.0 / 5).isBetween(900.0, 1010.0);
    }

    @Test
    void routingGoesOnWhileTheHeartbeatStoreIsDown() {
        SimCluster cluster = cluster(STEADY, 0.3, c -> c);
        cluster.storeIsDown = true;
        cluster.work(SLOW).run(1);
        assertThat(cluster.run(30).share(BAD)).isLessThan(0.05);
    }

    @Test
    void withNeitherLaneSharesAreEven() {
        SimCluster cluster = cluster(STEADY, 0.5, HEARTBEAT_ONLY);
        cluster.storeIsDown = true;
        cluster.run(5);
        assertEven(cluster.run(20));
    }

    @Test
    void whenTheFastLaneFallsSilentTheHeartbeatTakesOver() {
        SimCluster cluster = cluster(SLOW, 0.3, c -> c);
        cluster.wire = report -> null;
        cluster.run(20);
        SimResult result = cluster.run(30);
        assertThat(result.share(BAD + 3)).isGreaterThan(0.9);
        assertThat(result.share(BAD)).isLessThan(0.5);
    }

    @Test
    void malformedReportsAndUnknownVersionsGiveEvenShares() {
        UnaryOperator<byte[]> cutShort = report -> Arrays.copyOf(report, report.length / 2);
        UnaryOperator<byte[]> fromTheFuture = report -> new byte[] {99, 1, 2, 3};
        for (UnaryOperator<byte[]> damage : List.of(cutShort, fromTheFuture)) {
            SimCluster cluster = cluster(STEADY);
            cluster.wire = damage;
            cluster.run(1);
            assertEven(cluster.run(40));
        }
    }

    @Test
    void lateReportsGiveEvenShares() {
        SimCluster cluster = cluster(STEADY);
        cluster.reportDelayNanos = 3 * SECOND;
        cluster.run(15);
        SimResult result = cluster.run(20);
        assertEven(result);
        assertThat(result.millisAt(99)).isLessThan(15);
    }

    @Test
    void aStockWorkerGetsItsShare() {
        SimCluster cluster = cluster(STEADY, 0.5, c -> {
            c.workers.get(2).stock = true;
            return c;
        });
        assertEven(cluster.run(20));
    }

    @Test
    void aDeadWorkerIsAvoidedAtOnceAndUsedAgainWhenItIsBack() {
        SimCluster cluster = cluster(STEADY);
        cluster.workers.get(2).dead = true;
        cluster.run(0.011);
        assertThat(cluster.run(30).share(BAD)).isZero();
        cluster.workers.get(2).dead = false;
        SimResult back = cluster.run(2);
        assertThat(back.share(BAD)).isBetween(0.9, 1.1);
        assertThat(back.millisAt(100)).isLessThan(25);
    }

    @Test
    void aFastLaneThatThrowsStopsNeitherTuplesNorPlanning() {
        SimCluster cluster = cluster(STEADY, 0.2, c -> c);
        cluster.wire = report -> {
            throw new IllegalStateException("the transport is broken");
        };
        cluster.work((task, now, random) -> Call.of(task == 0 ? 1e15 : 5 * MS)).run(20);
        SimResult result = cluster.run(10);
        assertThat(result.share(0)).isZero();
        assertThat(result.finished()).isGreaterThan(3400);
    }
}
