package org.apache.storm.perf.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class TallyTest {
    @Property(seed = "8", tries = 100)
    void survivesTheTripThroughAReportedError(@ForAll List<@LongRange(max = 100_000_000_000L) Long> latencies) {
        Tally tally = new Tally();
        latencies.forEach(tally::recordLatency);
        tally.add(Tally.FINISHED, latencies.size());

        Tally read = Collector.resultIn(
                        "java.lang.Exception: Not an error: the result is " + tally.format() + "\n\tat x")
                .orElseThrow();
        assertThat(read.counts()).isEqualTo(tally.counts());
        assertThat(read.millisAt(99)).isEqualTo(tally.millisAt(99));
    }

    @Test
    void aTupleThatNoTaskAccountsForIsLost() {
        Tally spout = new Tally();
        spout.add(Tally.OFFERED, 10);
        spout.atLeast(Tally.CLOCK_ERROR, 5);
        Tally task = new Tally();
        task.add(Tally.FINISHED, 6);
        task.add(Tally.UNFINISHED, 3);
        task.atLeast(Tally.CLOCK_ERROR, 7);

        spout.merge(task);
        assertThat(spout.lost()).isEqualTo(1);
        assertThat(spout.get(Tally.CLOCK_ERROR)).isEqualTo(7);
    }

    @Test
    void recoveryIsTimedFromWhenTheTaskIsWell() {
        Tally tally = new Tally();
        RecoveryTimer timer = new RecoveryTimer(100, tally);
        timer.onServed(15_000);
        timer.onServed(17_000);
        for (long millis = 21_210; millis < 24_000; millis += 10) {
            timer.onServed(millis);
        }
        assertThat(tally.get(Tally.RECOVERY)).isEqualTo(1200);

        timer.onServed(25_000);
        timer.onServed(33_000);
        assertThat(tally.get(Tally.RECOVERY)).isEqualTo(Scenario.PERIOD_MILLIS);
    }
}
