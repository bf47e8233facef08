package org.apache.storm.jitter.report;

import static org.apache.storm.jitter.report.Reports.MS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.apache.storm.generated.ClusterWorkerHeartbeat;
import org.apache.storm.jitter.measure.TaskEstimate;
import org.junit.jupiter.api.Test;

class InflowTest {
    @Test
    void aStalledTaskHasInflowForAsLongAsItsQueueGrows() {
        Inflow inflow = new Inflow(List.of(1));
        assertThat(inflow.upTo(at(0, task(7, 0, 0)))).isEmpty();
        assertThat(inflow.upTo(at(2000, task(7, 100, 0)))).isEqualTo(Map.of(7, 50.0));
        assertThat(inflow.upTo(at(4000, task(7, 100, 80)))).isEqualTo(Map.of(7, 40.0));
        assertThat(inflow.upTo(at(6000, task(7, 100, 80)))).isEqualTo(Map.of(7, 0.0));
        assertThat(inflow.upTo(at(8000, task(7, 200, 0)))).as("draining").isEqualTo(Map.of(7, 10.0));
    }

    @Test
    void tasksOfOneExecutorSplitWhatQueuesUp() {
        Inflow inflow = new Inflow(List.of(2, 2));
        inflow.upTo(at(0, task(7, 0, 0), task(8, 0, 0)));
        assertThat(inflow.upTo(at(1000, task(7, 5, 20), task(8, 0, 20)))).isEqualTo(Map.of(7, 15.0, 8, 10.0));
    }

    @Test
    void aBeatRightAfterAnotherRepeatsItsRates() {
        Inflow inflow = new Inflow(List.of(1));
        inflow.upTo(at(0, task(7, 0, 0)));
        inflow.upTo(at(1000, task(7, 10, 0)));
        assertThat(inflow.upTo(at(1010, task(7, 12, 0)))).isEqualTo(Map.of(7, 10.0));
        assertThat(inflow.upTo(at(2000, task(7, 30, 0)))).isEqualTo(Map.of(7, 20.0));
    }

    @Test
    void aHeartbeatCarriesItBesideTheReportOrNotAtAll() {
        ClusterWorkerHeartbeat beat = new ClusterWorkerHeartbeat();
        HeartbeatEntry.put(beat, new byte[] {1});
        assertThat(HeartbeatEntry.inflow(beat)).isEmpty();
        HeartbeatEntry.putInflow(beat, Map.of(7, 0.125));
        assertThat(HeartbeatEntry.inflow(beat)).isEqualTo(Map.of(7, 0.125));
        assertThat(HeartbeatEntry.get(beat)).contains(new byte[] {1});
    }

    private static WorkerReport at(long millis, TaskEstimate... tasks) {
        return new WorkerReport("build", 1, millis * MS, MS, List.of(tasks));
    }

    private static TaskEstimate task(int id, long received, int backlog) {
        return new TaskEstimate(
                id, received, 0, 0, Reports.task(5).service(), new TaskEstimate.Queue(true, backlog, 0, 0, 0));
    }
}
