package org.apache.storm.perf.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;

class ClockOffsetTest {
    @Property(seed = "6", tries = 200)
    void anotherHostsClockIsFoundWithinTheStatedError(
            @ForAll @LongRange(min = 1_000_000_000L, max = 1L << 60) long distance,
            @ForAll boolean ahead,
            @ForAll long seed) {
        long offset = ahead ? distance : -distance;
        ClockOffset estimate = afterPings(offset, seed);
        assertThat(Math.abs(estimate.nanos() - offset)).isLessThanOrEqualTo(estimate.errorNanos() + 1);
        assertThat(estimate.errorNanos()).isLessThan(1_000_000);
    }

    @Property(seed = "7", tries = 50)
    void aSharedClockIsTakenAsItIs(@ForAll long seed) {
        assertThat(afterPings(0, seed).nanos()).isZero();
        assertThat(afterPings(0, seed).errorNanos()).isZero();
    }

    /** The way back is longer, because it leads through an acker. */
    private static ClockOffset afterPings(long offset, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        ClockOffset estimate = new ClockOffset();
        long now = random.nextLong(1L << 50);
        for (int ping = 0; ping < 40; ping++) {
            long sent = now;
            now += random.nextLong(100_000, 2_000_000);
            estimate.onPing(sent, now + offset);
            now += random.nextLong(200_000, 4_000_000);
            estimate.onPong(now);
        }
        return estimate;
    }
}
