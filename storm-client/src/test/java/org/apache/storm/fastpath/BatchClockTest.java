package org.apache.storm.fastpath;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class BatchClockTest {
    private final AtomicLong readings = new AtomicLong();
    private final BatchClock clock = new BatchClock(readings::incrementAndGet);

    @Test
    void aReadingServesABoundedNumberOfTimes() {
        assertThat(LongStream.generate(clock).limit(BatchClock.USES)).containsOnly(1L);
        assertThat(clock.getAsLong()).isEqualTo(2);
    }

    @Test
    void noReadingOutlivesAWait() {
        assertThat(clock.getAsLong()).isEqualTo(1);
        clock.expire();
        assertThat(clock.getAsLong()).isEqualTo(2);
    }
}
