package org.apache.storm.jitter.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class JitterEstimatorTest {
    @Test
    void givesTheValuesWorkedOutByHand() {
        JitterEstimator jitter = new JitterEstimator(1.0 / 16);
        jitter.add(1000);
        assertThat(jitter.nanos()).isZero();
        jitter.add(2600);
        assertThat(jitter.nanos()).isEqualTo(100);
        jitter.add(900);
        assertThat(jitter.nanos()).isEqualTo(200);
        jitter.add(900);
        assertThat(jitter.nanos()).isEqualTo(187.5);
    }

    @Property(seed = "1889")
    void aConstantDelayOnTopChangesNothing(
            @ForAll @Size(max = 50) List<@LongRange(max = 1_000_000_000) Long> transits,
            @ForAll @LongRange(max = 1_000_000_000_000L) long delay) {
        JitterEstimator plain = new JitterEstimator(1.0 / 16);
        JitterEstimator delayed = new JitterEstimator(1.0 / 16);
        for (long transit : transits) {
            plain.add(transit);
            delayed.add(transit + delay);
        }
        assertThat(delayed.nanos()).isEqualTo(plain.nanos()).isBetween(0.0, 1e9);
    }
}
