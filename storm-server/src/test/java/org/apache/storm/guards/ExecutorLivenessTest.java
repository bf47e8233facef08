package org.apache.storm.guards;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.storm.Config;
import org.apache.storm.DaemonConfig;
import org.apache.storm.LocalCluster;
import org.apache.storm.daemon.supervisor.Supervisor;
import org.apache.storm.daemon.supervisor.timer.ReportWorkerHeartbeats;
import org.apache.storm.generated.Assignment;
import org.apache.storm.generated.ExecutorInfo;
import org.apache.storm.generated.LSWorkerHeartbeat;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.SupervisorWorkerHeartbeat;
import org.apache.storm.generated.SupervisorWorkerHeartbeats;
import org.apache.storm.nimbus.ILeaderElector;
import org.apache.storm.nimbus.NimbusInfo;
import org.apache.storm.testing.TestWordSpout;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.utils.ConfigUtils;
import org.apache.storm.utils.Time;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A real Nimbus in simulated time, whose supervisor starts no worker: the tests send the heartbeats. */
class ExecutorLivenessTest {
    private static final int TIMEOUT_SECS = 4;
    private static final List<ExecutorInfo> EXECUTORS = List.of(new ExecutorInfo(1, 1));

    private static volatile boolean leading = true;
    private static LocalCluster cluster;
    private static Supervisor supervisor;
    private static int topologies;

    private String id;
    private Assignment first;

    @BeforeAll
    static void start() throws Exception {
        cluster = new LocalCluster.Builder()
                .withSimulatedTime()
                .withSupervisors(0)
                .withLeaderElector(fake(ILeaderElector.class, (method, arguments) -> switch (method) {
                    case "isLeader", "awaitLeadership" -> leading;
                    case "getLeader" -> new NimbusInfo(Transport.HOST, 0, true);
                    default -> null;
                }))
                .withDaemonConf(DaemonConfig.SUPERVISOR_ENABLE, false)
                .withDaemonConf(DaemonConfig.NIMBUS_MONITOR_FREQ_SECS, 1)
                .withDaemonConf(DaemonConfig.NIMBUS_TASK_LAUNCH_SECS, TIMEOUT_SECS)
                .withDaemonConf(DaemonConfig.NIMBUS_TASK_TIMEOUT_SECS, TIMEOUT_SECS)
                .withDaemonConf(Config.TOPOLOGY_ACKER_EXECUTORS, 0)
                .build();
        cluster.getClusterState().setAssignmentsBackendSynchronized();
        supervisor = cluster.addSupervisor(2, "supervisor");
        cluster.advanceClusterTime(TIMEOUT_SECS + 1);
    }

    @AfterAll
    static void stop() throws Exception {
        cluster.close();
    }

    @BeforeEach
    void submit() throws Exception {
        String name = "topology" + topologies++;
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("spout", new TestWordSpout());
        cluster.submitTopology(name, Map.of(), builder.createTopology());
        cluster.advanceClusterTime(1);
        id = cluster.getClusterState().getTopoId(name).orElseThrow();
        first = assignment();
        assertThat(first).isNotNull();
    }

    @AfterEach
    void kill() throws Exception {
        cluster.getClusterState().removeStorm(id);
    }

    @Test
    void aWorkerThatCallsIsAliveWhateverTimeItGives() throws Exception {
        eachSecond(() -> cluster.getNimbus().sendSupervisorWorkerHeartbeat(beat(1)));
        assertThat(assignment()).isEqualTo(first);
        eachSecond(() -> {});
        assertThat(assignment()).isNotEqualTo(first);
    }

    @Test
    void relayedBeatsKeepAWorkerAliveButOldOnesThatAStockSupervisorRepeatsDoNot() throws Exception {
        eachSecond(() -> relay(beat(1), beat(Time.currentTimeSecs())));
        assertThat(assignment()).isEqualTo(first);
        eachSecond(() -> relay(beat(1), beat(2)));
        assertThat(assignment()).isNotEqualTo(first);
    }

    @Test
    void aNimbusThatLeadsAgainListensBeforeItJudges() throws Exception {
        relay(beat(Time.currentTimeSecs()));
        leading = false;
        eachSecond(() -> {});
        leading = true;
        cluster.advanceClusterTime(2);
        assertThat(assignment()).isEqualTo(first);
        eachSecond(() -> {});
        assertThat(assignment()).isNotEqualTo(first);
    }

    @Test
    void aSupervisorDoesNotRelayWhatADeadWorkerLeftOnDisk() throws Exception {
        Map<String, Object> conf = supervisor.getConf();
        writeBeat(conf, "live", 29);
        writeBeat(conf, "dead", 31);
        writeBeat(conf, "patient", 31);
        Path patient =
                Path.of(ConfigUtils.supervisorStormConfPath(ConfigUtils.supervisorStormDistRoot(conf, "patient")));
        Files.createDirectories(patient.getParent());
        Files.write(patient, Utils.toCompressedJsonConf(Map.of(Config.TOPOLOGY_WORKER_TIMEOUT_SECS, 60)));
        List<SupervisorWorkerHeartbeat> relayed = new ArrayList<>();
        supervisor.setLocalNimbus(fake(
                Nimbus.Iface.class,
                (method, arguments) ->
                        relayed.addAll(((SupervisorWorkerHeartbeats) arguments[0]).get_worker_heartbeats())));
        new ReportWorkerHeartbeats(conf, supervisor).run();
        supervisor.setLocalNimbus(cluster.getNimbus());
        assertThat(relayed).map(SupervisorWorkerHeartbeat::get_storm_id).containsOnly("live", "patient");
    }

    private static void writeBeat(Map<String, Object> conf, String worker, int age) throws IOException {
        ConfigUtils.workerState(conf, worker)
                .setWorkerHeartBeat(new LSWorkerHeartbeat(Time.currentTimeSecs() - age, worker, EXECUTORS, 0));
    }

    /** For longer than it takes Nimbus to give an executor up. */
    private static void eachSecond(Step step) throws Exception {
        for (int i = 0; i < TIMEOUT_SECS + 3; i++) {
            step.run();
            cluster.advanceClusterTime(1);
        }
    }

    private static void relay(SupervisorWorkerHeartbeat... beats) throws Exception {
        cluster.getNimbus().sendSupervisorWorkerHeartbeats(new SupervisorWorkerHeartbeats("stock", List.of(beats)));
    }

    private SupervisorWorkerHeartbeat beat(int timeSecs) {
        return new SupervisorWorkerHeartbeat(id, EXECUTORS, timeSecs);
    }

    private Assignment assignment() {
        return cluster.getClusterState().assignmentInfo(id, null);
    }

    private static <T> T fake(Class<T> type, BiFunction<String, Object[], Object> answer) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) -> answer.apply(method.getName(), arguments)));
    }

    private interface Step {
        void run() throws Exception;
    }
}
