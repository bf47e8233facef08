package org.apache.storm.jitter.report;

import static org.apache.storm.jitter.report.Reports.MS;
import static org.apache.storm.jitter.report.Reports.task;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.apache.storm.jitter.measure.TaskEstimate;
import org.junit.jupiter.api.Test;

class BeatPacerTest {
    @Test
    void slowsDownToTheFloorWhenNothingChanges() {
        assertThat(beatMillis(3, false, millis -> task(5))).containsExactly(2000L, 6000L, 14_000L, 29_000L);
    }

    @Test
    void beatsAtTheStartAndTheEndOfAStallAndFollowsEachUp() {
        assertThat(beatMillis(3, false, millis -> stall(millis, 4000, 9000)))
                .containsExactly(2000L, 4200L, 6200L, 9000L, 11_000L, 15_000L, 23_000L);
    }

    @Test
    void tellsOfAStallThatFellBetweenTwoBeats() {
        LongFunction<TaskEstimate> slowsThenStalls = millis -> millis < 2000 ? task(1) : stall(millis, 2100, 2500);
        assertThat(beatMillis(3, false, slowsThenStalls)).startsWith(2000L, 3000L, 5000L);
    }

    @Test
    void beatsAtMostOnceASecondHoweverMuchChanges() {
        assertThat(beatMillis(3, false, millis -> task(millis / 1000 % 2 == 0 ? 5 : 50)))
                .hasSize(30);
        assertThat(beatMillis(3, true, millis -> task(5))).hasSize(30);
    }

    @Test
    void aLargeTopologyWritesFiftyBeatsASecondInAll() {
        assertThat(beatMillis(500, true, millis -> task(5))).containsExactly(10_000L, 20_000L, 30_000L);
    }

    @Test
    void aWorkerWithoutMeasuredTasksNeverBeatsEarly() {
        assertThat(new BeatPacer(3, false, 0).isDue(List.of(), 3_600_000 * MS)).isFalse();
    }

    private static TaskEstimate stall(long millis, long from, long to) {
        if (millis < from) {
            return task(5);
        }
        long length = (Math.min(millis, to) - from) * MS;
        long seen = length > 100 * MS ? length : 0;
        return task(5, new TaskEstimate.Queue(true, 0, millis < to ? length : 0, seen, Math.max(0, millis - to) * MS));
    }

    private static List<Long> beatMillis(int workers, boolean steering, LongFunction<TaskEstimate> taskAt) {
        BeatPacer pacer = new BeatPacer(workers, steering, 0);
        pacer.beating(List.of(taskAt.apply(0)), 0);
        List<Long> beats = new ArrayList<>();
        for (long millis = 100; millis <= 30_000; millis += 100) {
            List<TaskEstimate> tasks = List.of(taskAt.apply(millis));
            if (pacer.isDue(tasks, millis * MS)) {
                pacer.beating(tasks, millis * MS);
                beats.add(millis);
            }
        }
        return beats;
    }
}
