package org.apache.storm.jitter.measure;

import static org.apache.storm.jitter.measure.MeteredExecutor.MS;
import static org.apache.storm.jitter.measure.MeteredExecutor.TASK;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import org.apache.storm.tuple.AddressedTuple;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExecutorMeterTest {
    private final MeteredExecutor executor = new MeteredExecutor();

    @Test
    void fastTuplesAreAllCountedButRarelyTimed() {
        executor.serveEach(10_000, 100);
        executor.look();
        executor.clockReads = 0;
        executor.serveEach(100_000, 100);
        assertThat(executor.clockReads).isBetween(500L, 2000L);
        assertThat(executor.look().received()).isEqualTo(110_000);
        assertThat(executor.look().service().meanNanos()).isEqualTo(100);
    }

    @Test
    void aStallInAnUntimedCallIsSeenFromOutside() {
        executor.serveEach(10_000, 100);
        executor.look();
        executor.enqueue();
        executor.clockReads = 0;
        executor.begin();
        assertThat(executor.clockReads).isZero();
        executor.look();
        executor.now += 200 * MS;
        assertThat(executor.look().stalled()).isTrue();
        assertThat(executor.look().jitterNanos()).isGreaterThan(12 * MS);
    }

    @Test
    void aWaitingQueueWithNoCallIsAStallToo() {
        executor.serveEach(10, 5 * MS);
        executor.enqueue();
        executor.look();
        executor.now += 300 * MS;
        assertThat(executor.look().queue().busyNanos()).isEqualTo(300 * MS);
    }

    @Test
    void aCallLastsUntilItsEmitsAreDelivered() {
        executor.emitsDelivered = false;
        executor.enqueue();
        executor.serve(MS);
        executor.now += 499 * MS;
        assertThat(executor.look().stalled()).isTrue();
        executor.meter.resume();
        assertThat(executor.look().service().meanNanos()).isEqualTo(500 * MS);
    }

    @Test
    void ticksAndCheckpointsHoldTheQueueButAreNotServiceTime() {
        executor.serveEach(10, 5 * MS);
        executor.enqueue(Tuples.to(TASK, "$checkpoint"));
        executor.serve(900 * MS);
        executor.enqueue(Tuples.to(AddressedTuple.BROADCAST_DEST, "__tick"));
        executor.begin();
        executor.look();
        executor.now += 900 * MS;
        assertThat(executor.look().stalled()).isTrue();
        executor.meter.end();
        assertThat(executor.look().service().meanNanos()).isEqualTo(5 * MS);
        assertThat(executor.look().jitterNanos()).isZero();
    }

    @Test
    void tasksOfOneExecutorHaveTheirOwnServiceTimeAndShareTheQueue() {
        executor.serveEach(1, 5 * MS);
        executor.enqueue(Tuples.to(TASK + 1));
        executor.serve(9 * MS);
        executor.enqueue();
        assertThat(executor.lookAtAll())
                .extracting(task -> task.task() + " " + task.service().meanNanos() / MS + " "
                        + task.queue().backlog())
                .containsExactly("5 5 1", "6 9 1");
    }

    @Test
    void oneOutlierHardlyCountsButARecurringOneDoes() {
        executor.serveEach(100, 5 * MS);
        executor.serveEach(1, 350 * MS);
        assertThat(executor.look().service().meanNanos()).isLessThan(6 * MS);
        executor.serveEach(5, 5 * MS);
        executor.serveEach(1, 350 * MS);
        assertThat(executor.look().service().meanNanos()).isGreaterThan(15 * MS);
    }

    @Test
    void oneSampleAfterALongGapOutweighsThePast() {
        executor.serveEach(100, 50 * MS);
        executor.now += 3000 * MS;
        executor.serveEach(1, 5 * MS);
        assertThat(executor.look().service().meanNanos()).isLessThan(6 * MS);
    }

    @ParameterizedTest(name = "windowed: {0}")
    @ValueSource(booleans = {false, true})
    void anAckFromAnotherThreadEndsTheServiceUnlessTheBoltIsWindowed(boolean windowed) {
        MeteredExecutor async = new MeteredExecutor(windowed);
        async.enqueue();
        AddressedTuple tuple = async.serve(MS);
        async.now += 39 * MS;
        CompletableFuture.runAsync(() -> async.meter.answered(TASK, tuple.tuple, false))
                .join();
        assertThat(async.look().service().meanNanos()).isEqualTo(windowed ? MS : 40 * MS);

        async.serveEach(1, MS);
        async.now += 998 * MS;
        assertThat(async.look().service().meanNanos()).isEqualTo(windowed ? MS : 1000 * MS);
    }

    @Test
    void aBatchThatIsAckedLaterOnTheExecutorsThreadIsNotSlow() {
        executor.enqueue();
        AddressedTuple tuple = executor.serve(MS);
        executor.now += 5000 * MS;
        assertThat(executor.look().stalled()).isFalse();
        executor.meter.answered(TASK, tuple.tuple, false);
        assertThat(executor.look().service().meanNanos()).isEqualTo(MS);
    }

    @Test
    void countsTheShareOfFailures() {
        for (int i = 0; i < 100; i++) {
            executor.enqueue();
            executor.meter.answered(TASK, executor.serve(MS).tuple, i % 4 == 0);
        }
        assertThat(executor.look().service().failureRatio()).isEqualTo(0.25f);
    }
}
