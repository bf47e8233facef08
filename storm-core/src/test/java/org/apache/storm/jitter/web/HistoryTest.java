package org.apache.storm.jitter.web;

import static org.apache.storm.jitter.view.FakeNimbus.MS;
import static org.apache.storm.jitter.view.FakeNimbus.stalled;
import static org.apache.storm.jitter.view.FakeNimbus.task;
import static org.apache.storm.jitter.view.TaskState.OK;
import static org.apache.storm.jitter.view.TaskState.STALLED;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.storm.jitter.measure.TaskEstimate;
import org.apache.storm.jitter.view.FakeNimbus;
import org.apache.storm.jitter.view.TaskState;
import org.apache.storm.thrift.TException;
import org.junit.jupiter.api.Test;

class HistoryTest {
    private final History history = new History();

    @Test
    void aColumnKeepsItsWorstAndAnAbsenceIsAGap() throws TException {
        add(-2000, task(1, 50, 5));
        add(0, stalled(1, 50));
        add(1000, task(1, 50, 5));
        add(10_000, task(1, 50, 5));
        assertThat(states(10_000)).hasSize(History.COLUMNS).endsWith(null, OK, STALLED, null, null, null, null, OK);
        add(14_000, task(1, 50, 5));
        assertThat(states(14_000)).as("a late round").endsWith(null, OK, OK, OK);
    }

    @Test
    void aStallBetweenTwoReportsIsMarkedOnce() throws TException {
        TaskEstimate afterwards = task(1, 50, 5, new TaskEstimate.Queue(true, 0, 0, 350 * MS, 500 * MS));
        add(0, task(1, 50, 5));
        add(2000, afterwards);
        add(4000, afterwards);
        assertThat(states(4000)).endsWith(OK, STALLED, OK);
    }

    @Test
    void itForgetsAfterFiveMinutes() throws TException {
        add(0, stalled(1, 50));
        assertThat(history.troubled(299_000)).containsExactly(1);
        assertThat(states(900_000)).containsOnlyNulls();
        add(300_000, task(1, 50, 5));
        assertThat(history.troubled(300_000)).isEmpty();
        assertThat(states(300_000)).doesNotContain(STALLED).endsWith(OK);
    }

    private void add(long millis, TaskEstimate task) throws TException {
        FakeNimbus nimbus = new FakeNimbus();
        nimbus.worker(task);
        history.add(nimbus.view(), millis);
    }

    private List<TaskState> states(long millis) {
        return history.of(List.of(1), millis).get(1).stream()
                .map(cell -> cell == null ? null : cell.state())
                .toList();
    }
}
