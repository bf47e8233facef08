package org.apache.storm.daemon.nimbus;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.storm.cluster.IStormClusterState;
import org.apache.storm.generated.Assignment;
import org.apache.storm.generated.ClusterWorkerHeartbeat;
import org.apache.storm.generated.ExecutorInfo;
import org.apache.storm.generated.NodeInfo;
import org.apache.storm.generated.SupervisorWorkerHeartbeat;
import org.apache.storm.generated.WorkerSummary;
import org.apache.storm.jitter.report.HeartbeatEntry;
import org.apache.storm.jitter.report.ReportCodec;
import org.apache.storm.jitter.report.WorkerReport;
import org.apache.storm.utils.Time;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ServedReportsTest {
    /** The worker's clock is an hour ahead of Nimbus's. */
    private static final int SKEW = 3600;

    private static final WorkerReport REPORT = new WorkerReport("build", 1, 2, 3, List.of());

    private final Time.SimulatedTime time = new Time.SimulatedTime();
    private final Assignment assignment = new Assignment("");
    private HeartbeatCache cache = new HeartbeatCache();
    private ClusterWorkerHeartbeat beat;
    private boolean pacemaker;

    ServedReportsTest() {
        Time.advanceTimeSecs(10_000);
        assign();
    }

    @AfterEach
    void backToRealTime() {
        time.close();
    }

    @Test
    void aReportsAgeDoesNotDependOnTheWorkersClock() {
        live(2);
        beat();
        live(12);
        assertThat(ServedReports.reportOf(summary())).contains(REPORT);
        assertThat(served())
                .isEqualTo(new ServedWorker(
                        List.of(new ServedWorker.Executor("my bolt", 3, 4)), Map.of(3, 2.5), 12, 0, false));
    }

    @Test
    void aFrozenWorkerIsSilentAfterThreeMissedSignsOfLife() {
        beat();
        live(5);
        Time.advanceTimeSecs(3);
        assertThat(served().silentSeconds()).isZero();
        Time.advanceTimeSecs(1);
        assertThat(served().silentSeconds()).isEqualTo(4);
        beat();
        assertThat(served().silentSeconds()).as("a heartbeat is a sign too").isZero();
    }

    @Test
    void underPacemakerThoseAreThreeHeartbeats() {
        pacemaker = true;
        live(1);
        beat();
        Time.advanceTimeSecs(9);
        assertThat(served().silentSeconds()).isZero();
        Time.advanceTimeSecs(1);
        assertThat(served().silentSeconds()).isEqualTo(10);
    }

    @Test
    void aMovedExecutorIsLaunchingForAMinuteAndThenSilent() {
        live(5);
        Time.advanceTimeSecs(30);
        assign();
        Time.advanceTimeSecs(60);
        assertThat(served().launching()).isTrue();
        assertThat(served().silentSeconds()).isZero();
        Time.advanceTimeSecs(1);
        assertThat(served().silentSeconds()).isEqualTo(61);
    }

    @Test
    void aNimbusThatHasJustStartedCallsNobodySilent() {
        live(100);
        beat();
        beat.set_time_secs(Time.currentTimeSecs() - 10);
        cache = new HeartbeatCache();
        assertThat(served().silentSeconds()).isZero();
        assertThat(served().ageSeconds()).isEqualTo(10);
    }

    @Test
    void aLivingWorkersOldHeartbeatIsWithheld() {
        beat();
        live(181);
        assertThat(ServedReports.reportOf(summary())).isEmpty();
        assertThat(served().silentSeconds()).isEqualTo(181);
    }

    private void assign() {
        assignment.set_node_host(Map.of("node", "host"));
        assignment.set_executor_node_port(Map.of(List.of(3L, 4L), new NodeInfo("node", Set.of(6700L))));
        assignment.set_executor_start_time_secs(Map.of(List.of(3L, 4L), (long) Time.currentTimeSecs()));
    }

    private void live(int seconds) {
        for (int i = 0; i < seconds; i++) {
            Time.advanceTimeSecs(1);
            cache.updateHeartbeat(
                    new SupervisorWorkerHeartbeat("t", List.of(new ExecutorInfo(3, 4)), Time.currentTimeSecs() + SKEW),
                    30);
        }
    }

    private void beat() {
        beat = new ClusterWorkerHeartbeat();
        beat.set_time_secs(Time.currentTimeSecs() + SKEW);
        HeartbeatEntry.put(beat, ReportCodec.encode(REPORT));
        HeartbeatEntry.putInflow(beat, Map.of(3, 2.5));
    }

    private ServedWorker served() {
        return ServedWorker.of(summary());
    }

    private WorkerSummary summary() {
        IStormClusterState state = (IStormClusterState) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {IStormClusterState.class},
                (proxy, method, arguments) -> method.getName().equals("getWorkerHeartbeat") ? beat : pacemaker);
        return ServedReports.page("t", Utils.readDefaultConfig(), assignment, Map.of(3, "my bolt"), state, cache)
                .get_workers()
                .get(0);
    }
}
