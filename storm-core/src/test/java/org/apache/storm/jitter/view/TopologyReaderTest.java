package org.apache.storm.jitter.view;

import static org.apache.storm.jitter.view.FakeNimbus.MS;
import static org.apache.storm.jitter.view.FakeNimbus.stalled;
import static org.apache.storm.jitter.view.FakeNimbus.task;
import static org.apache.storm.jitter.view.TaskState.NOT_REPORTING;
import static org.apache.storm.jitter.view.TaskState.OK;
import static org.apache.storm.jitter.view.TaskState.SILENT;
import static org.apache.storm.jitter.view.TaskState.SLOW;
import static org.apache.storm.jitter.view.TaskState.STALLED;
import static org.apache.storm.jitter.view.TaskState.STARTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.apache.storm.generated.Grouping;
import org.apache.storm.generated.WorkerSummary;
import org.apache.storm.jitter.measure.TaskEstimate;
import org.apache.storm.thrift.TException;
import org.junit.jupiter.api.Test;

class TopologyReaderTest {
    private final FakeNimbus nimbus = new FakeNimbus();

    @Test
    void theWorstComesFirstAndOnlyCurrentFiguresAreShown() throws TException {
        nimbus.worker(task(1, 50, 5), task(2, 10, 12), stalled(3, 0), task(4, 40, 5.5));
        nimbus.worker(9, 4, true, task(5, 50, 5));
        nimbus.worker(21, 0, true, task(6, 50, 5));
        nimbus.worker(2, 0, false, task(7, 50, 5));
        nimbus.worker(task(8, 0, 0, new TaskEstimate.Queue(false, 0, 0, 0, 0)));
        assertThat(tasks())
                .extracting(
                        TaskView::task,
                        TaskView::state,
                        it -> it.figures() == null ? null : it.figures().share())
                .containsExactly(
                        tuple(3, STALLED, 0.0),
                        tuple(5, SILENT, null),
                        tuple(6, SILENT, null),
                        tuple(2, SLOW, 0.1),
                        tuple(8, STARTING, null),
                        tuple(7, NOT_REPORTING, null),
                        tuple(4, OK, 0.4),
                        tuple(1, OK, 0.5));
    }

    @Test
    void onlyRoutingIsSaidToHaveMovedTraffic() throws TException {
        nimbus.worker(task(1, 50, 5), task(2, 50, 5), stalled(3, 0), stalled(4, 50));
        assertThat(tasks())
                .extracting(TaskView::note)
                .startsWith("stuck for 6.0 s", "stuck for 6.0 s; traffic still arrives");
        nimbus.routeByJitter();
        assertThat(tasks().get(0).note()).isEqualTo("stuck for 6.0 s; traffic has moved away");
        assertThat(bolt().grouping()).isEqualTo("jitter-aware");
        assertThat(bolt().wouldGain()).isEmpty();
    }

    @Test
    void ofTwoTasksTheSlowerIsSlowUnlessBothTakeMicroseconds() throws TException {
        nimbus.worker(task(1, 50, 5), task(2, 50, 11));
        assertThat(tasks()).extracting(TaskView::state).containsExactly(SLOW, OK);
        nimbus.workers.clear();
        nimbus.worker(task(1, 50, 0.005), task(2, 50, 0.5));
        assertThat(tasks()).extracting(TaskView::state).containsOnly(OK);
    }

    @Test
    void oneSlightlyLateCallOrAnOldOneMakesNoTaskSlow() throws TException {
        nimbus.worker(task(1, 50, 0.1), task(2, 50, 0.1), task(3, 50, 0.1));
        nimbus.worker(afterOneCall(4, 3, 1), afterOneCall(5, 30, 90), afterOneCall(6, 30, 1));
        assertThat(tasks())
                .filteredOn(it -> it.state() == SLOW)
                .extracting(TaskView::task)
                .containsExactly(6);
        assertThat(tasks())
                .filteredOn(it -> it.figures().jitterMillis() == null)
                .extracting(TaskView::task)
                .containsExactly(5);
    }

    @Test
    void aTaskThatIsFarBehindIsSlowButAloneItHasNowhereToSendTuples() throws TException {
        nimbus.worker(task(1, 200, 5, new TaskEstimate.Queue(true, 4000, 0, 0, 0)));
        assertThat(tasks()).extracting(TaskView::state, TaskView::note).containsExactly(tuple(SLOW, "20 s behind"));
        assertThat(bolt().wouldGain()).isEmpty();
    }

    @Test
    void aShuffleWouldGainOnlyWhereTasksDiffer() throws TException {
        nimbus.worker(task(1, 50, 5), task(2, 50, 5));
        assertThat(bolt().wouldGain()).isEmpty();
        nimbus.worker(task(3, 50, 5, new TaskEstimate.Queue(true, 0, 0, 350 * MS, 8000 * MS)));
        assertThat(bolt().wouldGain())
                .containsExactly(new BoltView.Gain("spout", "default", "task 3 stalled for 0.4 s, 10 s ago"));
        nimbus.worker(task(4, 50, 20));
        assertThat(bolt().wouldGain()).extracting(BoltView.Gain::because).containsExactly("task 4 is slow");
        nimbus.grouping = Grouping.fields(List.of("key"));
        assertThat(bolt().wouldGain()).isEmpty();
    }

    @Test
    void erraticCallsAndFailuresAreReasonsToo() throws TException {
        nimbus.worker(with(1, 4 * MS, 0), with(2, 4 * MS, 0));
        assertThat(bolt().wouldGain().get(0).because()).isEqualTo("its calls vary widely in length");
        nimbus.worker(with(3, 0, 0.9f));
        assertThat(bolt().wouldGain().get(0).because()).startsWith("task 3 fails 90 % of its tuples");
    }

    @Test
    void withMeasuringOffNoTaskReports() throws TException {
        nimbus.conf = "{\"topology.jitter.enable\": false}";
        nimbus.worker(task(1, 50, 5));
        assertThat(tasks())
                .extracting(TaskView::state, TaskView::note)
                .containsExactly(tuple(NOT_REPORTING, "measuring is off"));
    }

    @Test
    void noWorkersAndAStockNimbusAreNamed() throws TException {
        assertThat(nimbus.view().problem()).contains("no workers");
        nimbus.workers.add(new WorkerSummary());
        assertThat(nimbus.view().problem()).contains("Upgrade it");
    }

    @Property(seed = "5", tries = 50)
    void sharesAddUpToOne(@ForAll @Size(min = 1, max = 50) List<@IntRange(min = 1) Integer> rates) throws TException {
        nimbus.workers.clear();
        IntStream.range(0, rates.size()).forEach(i -> nimbus.worker(task(i, rates.get(i), 5)));
        assertThat(tasks().stream().mapToDouble(it -> it.figures().share()).sum())
                .isCloseTo(1, within(1e-4));
    }

    private static TaskEstimate with(int id, long deviationNanos, float failureRatio) {
        TaskEstimate.Service service = new TaskEstimate.Service(5 * MS, deviationNanos, 30, 0, failureRatio);
        return new TaskEstimate(id, 1, 50, 0, service, task(id, 0, 0).queue());
    }

    private static TaskEstimate afterOneCall(int id, long millis, long secondsAgo) {
        TaskEstimate.Service service = new TaskEstimate.Service(millis * MS, 0, 1, secondsAgo * 1000 * MS, 0);
        return new TaskEstimate(id, 1, 0, 0, service, task(id, 0, 0).queue());
    }

    private BoltView bolt() throws TException {
        return nimbus.view().bolts().get(0);
    }

    private List<TaskView> tasks() throws TException {
        return bolt().tasks();
    }
}
