package org.apache.storm.jitter.measure;

import static org.apache.storm.jitter.measure.MeteredExecutor.MS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class JitterInVirtualTimeTest {
    private final MeteredExecutor executor = new MeteredExecutor();

    @Property(seed = "1889", tries = 200)
    void followsTheRecurrenceOfRfc1889Exactly(
            @ForAll @Size(min = 2, max = 120) List<@IntRange(min = 1, max = 400_000) Integer> micros) {
        MeteredExecutor fresh = new MeteredExecutor();
        double expected = 0;
        long previous = -1;
        for (int i = 0; i + 1 < micros.size(); i += 2) {
            long wait = micros.get(i) * 1000L;
            long service = (100 + micros.get(i + 1)) * 1000L;
            fresh.enqueue();
            fresh.now += wait;
            fresh.serve(service);
            if (previous >= 0) {
                expected += (Math.abs(wait + service - previous) - expected) / 16;
            }
            previous = wait + service;
            assertThat(fresh.look().jitterNanos()).isEqualTo(Math.round(expected));
        }
    }

    @Test
    void aSteadyTaskTendsToZeroHoweverSlowItIs() {
        executor.serveEach(1, 5 * MS);
        executor.serveEach(1, 805 * MS);
        assertThat(executor.look().jitterNanos()).isEqualTo(50 * MS);
        executor.serveEach(300, 805 * MS);
        assertThat(executor.look().jitterNanos()).isZero();
        assertThat(executor.look().service().meanNanos()).isBetween(804 * MS, 805 * MS);
    }

    @Test
    void anIdleTaskDoesNotRise() {
        executor.serveEach(10, 5 * MS);
        executor.serveEach(1, 21 * MS);
        for (int minute = 0; minute < 60; minute++) {
            executor.now += 60_000 * MS;
            assertThat(executor.look().jitterNanos()).isEqualTo(MS);
            assertThat(executor.look().stalled()).isFalse();
        }
        executor.enqueue();
        assertThat(executor.look().stalled()).isFalse();
        executor.serve(21 * MS);
        assertThat(executor.look().jitterNanos()).isEqualTo(MS * 15 / 16);
    }

    @Test
    void aStallRaisesItWhileItIsStillGoingOn() {
        executor.serveEach(50, 5 * MS);
        executor.enqueue();
        executor.begin();
        executor.now += 5 * MS;
        assertThat(executor.look().jitterNanos()).isZero();
        for (int step = 1; step <= 5; step++) {
            executor.now += 160 * MS;
            assertThat(executor.look().jitterNanos()).isEqualTo(step * 10 * MS);
            assertThat(executor.look().stalled()).isTrue();
        }
        executor.meter.end();
        executor.now += 2000 * MS;
        TaskEstimate after = executor.look();
        assertThat(after.jitterNanos()).isEqualTo(50 * MS);
        assertThat(after.stalled()).isFalse();
        assertThat(after.queue()).isEqualTo(new TaskEstimate.Queue(true, 0, 0, 805 * MS, 2000 * MS));
    }

    @Test
    void aPauseOutsideTheBoltRaisesIt() {
        executor.serveEach(50, 5 * MS);
        executor.enqueue();
        executor.now += 320 * MS;
        executor.serve(5 * MS);
        assertThat(executor.look().jitterNanos()).isEqualTo(20 * MS);
        assertThat(executor.look().service().meanNanos()).isEqualTo(5 * MS);
    }

    @Test
    void aGrowingQueueRaisesIt() {
        // Two tuples arrive for each one that is served, so each waits half a call longer than the one before.
        executor.enqueue();
        for (int i = 0; i < 200; i++) {
            executor.begin();
            executor.now += 2 * MS;
            executor.enqueue();
            executor.now += 2 * MS;
            executor.enqueue();
            executor.meter.end();
        }
        TaskEstimate task = executor.look();
        assertThat(task.jitterNanos()).isBetween(2 * MS - 100, 2 * MS);
        assertThat(task.service().meanNanos()).isEqualTo(4 * MS);
        assertThat(task.queue().backlog()).isEqualTo(201);
        assertThat(task.received()).isEqualTo(200);
    }
}
