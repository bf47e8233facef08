package org.apache.storm.it;

import static org.apache.storm.it.Flow.eventually;
import static org.apache.storm.it.topology.GatedTopology.BOLT;
import static org.apache.storm.it.topology.GatedTopology.TASKS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.storm.cluster.ClusterStateContext;
import org.apache.storm.cluster.ClusterUtils;
import org.apache.storm.cluster.IStormClusterState;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.NodeInfo;
import org.apache.storm.generated.RebalanceOptions;
import org.apache.storm.it.topology.GateBolt;
import org.apache.storm.it.topology.GateBolt.Trouble;
import org.apache.storm.it.topology.GatedTopology.Edge;
import org.apache.storm.it.topology.IdSpout;
import org.apache.storm.jitter.measure.TaskEstimate;
import org.apache.storm.jitter.report.HeartbeatEntry;
import org.apache.storm.jitter.report.ReportCodec;
import org.apache.storm.jitter.report.WorkerReport;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.Utils;
import org.apache.storm.utils.VersionInfo;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Three worker JVMs, a supervisor, Nimbus and ZooKeeper. */
class RoutingOnClusterIT {
    private static OnCluster on;

    @TempDir
    Path ledger;

    @BeforeAll
    static void start() throws IOException {
        on = new OnCluster(Map.of());
    }

    @AfterEach
    void killTopologies() throws Exception {
        on.killTopologies();
    }

    @AfterAll
    static void stop() {
        on.close();
    }

    @ParameterizedTest(name = "{0} with {1}")
    @CsvSource({"CUSTOM, topology.jitter.report.millis=5", "SHUFFLE, topology.jitter.route.shuffle=true"})
    void aBlockedTasksShareCollapsesAndComesBack(Edge edge, String setting) throws IOException {
        Flow flow = on.submit(edge, ledger, setting);
        flow.assertRoutesAround(flow.remoteTask(), Trouble.BLOCK);
        flow.assertEveryIdIsAcked();
        flow.assertNoneFailedAndNoWorkerRestarted();
        Shell.assertListenOnLoopbackAlone(on.cluster.processes(), 6);
    }

    @Test
    void stockFluxDeclaresItAsACustomGrouping(@TempDir Path build) throws IOException {
        on.storm(Jars.flux(build, ledger)).succeeded();

        Flow flow = new Flow(ledger);
        flow.assertRoutesAround(flow.remoteTask(), Trouble.BLOCK);
        flow.assertEveryIdIsAcked();
    }

    @Test
    void theHeartbeatAloneSteers() throws IOException {
        Flow flow = on.submit(Edge.BUILT_IN, ledger, "topology.jitter.report.millis=0");
        flow.assertRoutesAround(flow.remoteTask(), Trouble.BLOCK);
        flow.assertEveryIdIsAcked();
        flow.assertNoneFailedAndNoWorkerRestarted();
    }

    @Test
    void aPlainShuffleIsMeasuredAndReportedButNotRouted() throws Exception {
        Flow flow = on.submit(Edge.SHUFFLE, ledger, "topology.disable.loadaware.messaging=true");
        int task = flow.remoteTask();
        flow.ledger.raise(GateBolt.of(BOLT, task, Trouble.BLOCK));
        eventually().untilAsserted(() -> {
            List<TaskEstimate> tasks = storedReports().stream()
                    .flatMap(report -> report.tasks().stream())
                    .toList();
            assertThat(tasks)
                    .hasSize(TASKS)
                    .allMatch(estimate -> estimate.service().meanNanos() >= 5_000_000);
            assertThat(tasks).filteredOn(TaskEstimate::stalled).singleElement().satisfies(stalled -> {
                assertThat(stalled.queue().backlog()).isPositive();
                assertThat(stalled.jitterNanos()).isGreaterThan(5_000_000);
            });
        });
        flow.awaitEvenShares();

        // An early beat is a whole one, and Nimbus skips our entry in it.
        NimbusClient.withConfiguredClient(nimbus -> assertThat(
                        nimbus.getTopologyInfoByName(OnCluster.NAME).get_executors())
                .hasSize(1 + TASKS + 3)
                .filteredOn(executor -> executor.get_component_id().equals(BOLT))
                .allMatch(executor -> executor.is_set_stats()));

        assertThat(on.storm("list").succeeded()).containsPattern("gated +ACTIVE");
        assertThat(on.storm("kill", OnCluster.NAME, "-w", 0).succeeded()).contains("Killed topology: gated");
        eventually().until(() -> on.storm("list").succeeded().contains("No topologies running"));
        assertThat(on.storm("kill", OnCluster.NAME).refused()).contains("gated is not alive");
    }

    @Test
    void aBadSettingIsRefusedByTheSubmitterAndByNimbus() throws Exception {
        assertThat(on.trySubmit(Edge.BUILT_IN, ledger, "topology.jitter.report.millis=fast")
                        .refused())
                .contains("topology.jitter.report.millis must be a whole number of milliseconds from 0");

        on.submit(Edge.BUILT_IN, ledger, "topology.jitter.enable=false");
        RebalanceOptions bad = new RebalanceOptions();
        bad.set_topology_conf_overrides("{\"topology.jitter.enable\": 3}");
        NimbusClient.withConfiguredClient(nimbus -> assertThatExceptionOfType(InvalidTopologyException.class)
                .isThrownBy(() -> nimbus.rebalance(OnCluster.NAME, bad))
                .satisfies(e -> assertThat(e.get_msg()).startsWith("topology.jitter.enable must be true or false")));

        // Switched off, a worker still says which build it is.
        eventually()
                .untilAsserted(() -> assertThat(storedReports())
                        .hasSize(3)
                        .allMatch(report -> report.build().equals(VersionInfo.getVersion())
                                && report.tasks().isEmpty()));
    }

    @Test
    void aKilledWorkerIsAvoidedUntilItIsBackAndARebalanceLosesNothing() throws Exception {
        Flow flow = on.submit(Edge.BUILT_IN, ledger, "topology.message.timeout.secs=5");
        int task = flow.remoteTask();
        long pid = flow.pidOf(task);
        ProcessHandle supervisor = on.running("supervisor.Supervisor").get(0);

        // With its supervisor stopped, the worker stays away for as long as the test needs.
        Shell.run("kill", "-STOP", supervisor.pid()).succeeded();
        try {
            assertThat(on.cluster.processes()).extracting(ProcessHandle::pid).contains(pid);
            ProcessHandle.of(pid).orElseThrow().destroyForcibly();
            flow.awaitShunned(task);
        } finally {
            Shell.run("kill", "-CONT", supervisor.pid()).succeeded();
        }
        flow.awaitEvenShares();
        assertThat(flow.pidOf(task)).isNotEqualTo(pid);

        RebalanceOptions toTwoWorkers = new RebalanceOptions();
        toTwoWorkers.set_wait_secs(0);
        toTwoWorkers.set_num_workers(2);
        NimbusClient.withConfiguredClient(nimbus -> nimbus.rebalance(OnCluster.NAME, toTwoWorkers));
        eventually().until(() -> flow.ledger.read(IdSpout.PID).size() > 1);
        flow.assertRoutesAround(flow.remoteTask(), Trouble.SLOW);
        flow.assertEveryIdIsAcked();
    }

    private static List<WorkerReport> storedReports() throws Exception {
        IStormClusterState state = ClusterUtils.mkStormClusterState(Utils.readStormConfig(), new ClusterStateContext());
        try {
            List<WorkerReport> reports = new ArrayList<>();
            for (String id : state.activeStorms()) {
                var assignment = state.remoteAssignmentInfo(id, null);
                assertThat(assignment).isNotNull();
                for (NodeInfo slot : assignment.get_worker_resources().keySet()) {
                    var beat = state.getWorkerHeartbeat(
                            id, slot.get_node(), slot.get_port_iterator().next());
                    assertThat(beat).isNotNull();
                    reports.add(ReportCodec.decode(HeartbeatEntry.get(beat).orElseThrow()));
                }
            }
            return reports;
        } finally {
            state.disconnect();
        }
    }
}
