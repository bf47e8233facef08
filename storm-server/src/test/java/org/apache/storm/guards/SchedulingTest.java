package org.apache.storm.guards;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import net.example.stranger.Marker;
import net.example.stranger.Marks;
import org.apache.storm.Config;
import org.apache.storm.DaemonConfig;
import org.apache.storm.cluster.IStormClusterState;
import org.apache.storm.generated.Assignment;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.scheduler.resource.ResourceAwareScheduler;
import org.apache.storm.scheduler.resource.strategies.scheduling.DefaultResourceAwareStrategy;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An exception in a scheduling round halts Nimbus, and a strategy runs inside it. */
class SchedulingTest {
    /** Runs once, just before Nimbus reads an assignment. */
    private final AtomicReference<Runnable> meanwhile = new AtomicReference<>(() -> {});

    private TestNimbus nimbus;

    /** A site's own strategy. */
    public static final class OwnStrategy extends DefaultResourceAwareStrategy {}

    @BeforeEach
    void start(@TempDir Path folder) throws Exception {
        Map<String, Object> conf = Map.of(DaemonConfig.STORM_SCHEDULER, ResourceAwareScheduler.class.getName());
        nimbus = new TestNimbus(folder, conf, state -> (IStormClusterState) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {IStormClusterState.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("assignmentInfo")) {
                        meanwhile.getAndSet(() -> {}).run();
                    }
                    return method.invoke(state, arguments);
                }));
        nimbus.addSupervisor("node", List.of(1L, 2L));
        await().atMost(Duration.ofMinutes(1)).until(nimbus.state::isAssignmentsBackendSynchronized);
    }

    @AfterEach
    void stop() throws IOException {
        nimbus.close();
    }

    @Test
    void aTopologyRemovedDuringARoundIsLeftOut() throws Exception {
        String removed = assigned("removed");
        String waiting = nimbus.submit(null, "waiting", Map.of());
        meanwhile.set(() -> nimbus.state.removeStorm(removed));

        nimbus.run("mkAssignments");

        assertThat(nimbus.state.assignments(null)).containsExactly(waiting);
    }

    @Test
    void anAssignmentThatOutlivedItsTopologyIsRemoved() throws Exception {
        nimbus.state.removeStormBase(assigned("removed"));
        String waiting = nimbus.submit(null, "waiting", Map.of());

        nimbus.run("mkAssignments");

        assertThat(nimbus.state.assignments(null)).containsExactly(waiting);
    }

    @Test
    void aTopologyWhoseBlobsAreUnreadableKeepsItsSlots() throws Exception {
        String id = assigned("unreadable");
        Assignment before = nimbus.state.assignmentInfo(id, null).deepCopy();
        nimbus.daemon().rmTopologyKeys(id);

        nimbus.run("mkAssignments");

        assertThat(nimbus.state.assignmentsInfo()).isEqualTo(Map.of(id, before));
    }

    @Test
    void onlyAStrategyIsConstructedAsOne() throws Exception {
        String own =
                nimbus.submit(null, "own", Map.of(Config.TOPOLOGY_SCHEDULER_STRATEGY, OwnStrategy.class.getName()));
        String other = nimbus.submit(
                null, "other", Map.of(Config.TOPOLOGY_SCHEDULER_STRATEGY, Marker.AsStrategy.class.getName()));

        nimbus.run("mkAssignments");

        assertThat(Marks.RUN).doesNotContain(Marker.AsStrategy.class);
        assertThat(nimbus.as(null).getTopologySummary(other).get_sched_status()).contains("not an allowed strategy");
        assertThat(nimbus.state.assignments(null)).containsExactly(own);
    }

    @Test
    void aClassNamedInASettingIsNotInitialized() {
        Map<String, Object> conf = Map.of(Config.STORM_NETWORK_TOPOGRAPHY_PLUGIN, Marker.AsPlugin.class.getName());

        assertThatThrownBy(() -> nimbus.submit(null, "named", conf)).isInstanceOf(InvalidTopologyException.class);
        assertThat(Marks.RUN).doesNotContain(Marker.AsPlugin.class);
    }

    private String assigned(String name) throws Exception {
        String id = nimbus.submit(null, name, Map.of());
        nimbus.run("mkAssignments");
        assertThat(nimbus.state.assignments(null)).contains(id);
        return id;
    }
}
