package org.apache.storm.jitter.report;

import static org.apache.storm.jitter.report.Reports.MS;
import static org.apache.storm.jitter.report.Reports.task;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.storm.jitter.measure.TaskEstimate;
import org.junit.jupiter.api.Test;

class FramePacerTest {
    private static final List<TaskEstimate> WELL = List.of(task(5));
    private static final List<TaskEstimate> STUCK = List.of(task(5, new TaskEstimate.Queue(true, 1, 30 * MS, 0, 0)));

    private final FramePacer pacer = new FramePacer(0);

    @Test
    void withFewListenersEveryTickIsAFrame() {
        assertThat(pacer.claim(WELL, 10 * MS, 10 * MS, 0)).isEqualTo(10 * MS);
        assertThat(pacer.claim(WELL, 10 * MS, 10 * MS, 9 * MS)).isEqualTo(10 * MS);
    }

    @Test
    void aStuckTaskIsToldAtOnceAndOnlyOnce() {
        assertThat(claim(WELL, 0)).isEqualTo(200);
        assertThat(claim(WELL, 10)).isZero();
        assertThat(claim(STUCK, 20)).isEqualTo(380);
        assertThat(claim(STUCK, 390)).isZero();
        assertThat(claim(WELL, 400)).isEqualTo(200);
    }

    @Property(tries = 20, seed = "1889")
    void howeverTasksFlapTheRateIsBoundedAndEachPromiseIsKept(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int oneIn = 2 + random.nextInt(50);
        FramePacer own = new FramePacer(0);
        int frames = 0;
        long promised = 0;
        for (long now = 0; now < 20_000 * MS; now += 10 * MS) {
            long next = own.claim(random.nextInt(oneIn) == 0 ? STUCK : WELL, 200 * MS, 10 * MS, now);
            assertThat(now).isLessThanOrEqualTo(promised);
            if (next > 0) {
                frames++;
                promised = now + next;
            }
        }
        assertThat(frames).isBetween(100, 103);
    }

    private long claim(List<TaskEstimate> tasks, long millis) {
        return pacer.claim(tasks, 200 * MS, 10 * MS, millis * MS) / MS;
    }
}
