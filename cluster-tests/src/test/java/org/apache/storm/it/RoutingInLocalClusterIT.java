package org.apache.storm.it;

import static org.apache.storm.it.Flow.eventually;
import static org.apache.storm.it.topology.GatedTopology.BOLT;
import static org.apache.storm.it.topology.GatedTopology.SPOUT;
import static org.apache.storm.it.topology.GatedTopology.TASKS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.storm.Config;
import org.apache.storm.LocalCluster;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.it.topology.GateBolt;
import org.apache.storm.it.topology.GateBolt.Trouble;
import org.apache.storm.it.topology.GatedTopology;
import org.apache.storm.it.topology.GatedTopology.Edge;
import org.apache.storm.it.topology.IdSpout;
import org.apache.storm.it.topology.OddBolts;
import org.apache.storm.jitter.JitterSettings;
import org.apache.storm.spout.CheckPointState;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseWindowedBolt.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Three workers in this JVM. */
class RoutingInLocalClusterIT {
    private final Map<String, Object> conf = GatedTopology.settings();
    private Flow flow;
    private boolean overNetty;

    @BeforeEach
    void open(@TempDir Path ledger) {
        flow = new Flow(ledger);
    }

    @ParameterizedTest(name = "{0}, over Netty: {1}")
    @CsvSource({"BUILT_IN, false", "CUSTOM, true", "SHUFFLE, false"})
    void aBlockedTasksShareCollapsesAndComesBack(Edge edge, boolean netty) throws Throwable {
        conf.put(JitterSettings.ROUTE_SHUFFLE, edge == Edge.SHUFFLE);
        try (LocalCluster cluster = LocalClusters.start(netty)) {
            cluster.submitTopology(
                    "t", conf, GatedTopology.builder(edge, flow.ledger).createTopology());
            // Neighbouring tasks are in different workers, so one of these is not in the spout's.
            flow.assertRoutesAround(0, Trouble.BLOCK);
            flow.assertRoutesAround(1, Trouble.BLOCK);
            flow.assertEveryIdIsAcked();
            assertThat(threadsNamed("jitter-control")).isEqualTo(3);
            Shell.assertListenOnLoopbackAlone(List.of(ProcessHandle.current()), netty ? 4 : 1);
        }
        eventually().until(() -> threadsNamed("jitter-") == 0);
    }

    @Test
    void failingAndAckingLateAreNoticedWithSeveralTasksInAnExecutorAndSeveralConsumers() throws Throwable {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout(SPOUT, new IdSpout(flow.ledger));
        builder.setBolt(BOLT, new GateBolt(flow.ledger), TASKS / 2)
                .setNumTasks(TASKS)
                .jitterAwareGrouping(SPOUT);
        builder.setBolt("second", new GateBolt(flow.ledger), 4).jitterAwareGrouping(SPOUT);
        run(builder, () -> {
            flow.assertRoutesAround(1, Trouble.FAIL);
            flow.assertRoutesAround(4, Trouble.ACK_LATE);
        });
        assertThat(IntStream.range(0, 4)).allMatch(task -> flow.ledger.isRaised(GateBolt.of("second", task, "seen")));
    }

    @Test
    void sendersSteerAwayFromATaskUnderBackpressure() throws Throwable {
        // Storm's local transport cannot signal backpressure between workers.
        overNetty = true;
        conf.put(Config.TOPOLOGY_EXECUTOR_RECEIVE_BUFFER_SIZE, 16);
        TopologyBuilder builder = GatedTopology.builder(Edge.BUILT_IN, flow.ledger);
        builder.setBolt("sink", new GateBolt(flow.ledger), TASKS).customGrouping(BOLT, new OddBolts.SameIndex());
        run(builder, () -> {
            flow.awaitEvenShares();
            flow.ledger.raise(GateBolt.of("sink", 2, Trouble.BLOCK));
            flow.awaitShunned(2);
            flow.ledger.lower(GateBolt.of("sink", 2, Trouble.BLOCK));
            flow.awaitEvenShares();
        });
    }

    @ParameterizedTest(name = "{0}")
    @ValueSource(strings = {"windowed", "stateful"})
    void boltsThatHoldTheirAcksAreNotStarved(String kind) throws Throwable {
        // Storm does not register its own checkpoint signal.
        Config.registerSerialization(conf, CheckPointState.Action.class);
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout(SPOUT, new IdSpout(flow.ledger));
        (kind.equals("windowed")
                        ? builder.setBolt(
                                BOLT, new OddBolts.Windowed(flow.ledger).withTumblingWindow(Duration.seconds(1)), TASKS)
                        : builder.setBolt(BOLT, new OddBolts.Stateful(flow.ledger), TASKS))
                .jitterAwareGrouping(SPOUT);
        run(builder, () -> {
            for (int window = 0; window < 3; window++) {
                flow.awaitEvenShares();
            }
        });
    }

    @Test
    void aCycleWithTwoStreamsKeepsFlowing() throws Throwable {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout(SPOUT, new IdSpout(flow.ledger));
        builder.setBolt(BOLT, new OddBolts.Looping(flow.ledger), TASKS)
                .jitterAwareGrouping(SPOUT)
                .jitterAwareGrouping(BOLT, OddBolts.Looping.AGAIN);
        run(builder, flow::awaitEvenShares);
    }

    @Test
    void aBadSettingIsRefused() throws Throwable {
        TopologyBuilder builder = GatedTopology.builder(Edge.SHUFFLE, flow.ledger);
        try (LocalCluster cluster = LocalClusters.start(false)) {
            assertThatExceptionOfType(InvalidTopologyException.class)
                    .isThrownBy(() -> cluster.submitTopology(
                            "t", Map.of(JitterSettings.ROUTE_SHUFFLE, "yes"), builder.createTopology()))
                    .withMessageStartingWith("topology.jitter.route.shuffle must be true or false");

            builder.setBolt("own", new GateBolt(flow.ledger)).addConfiguration(JitterSettings.REPORT_MILLIS, 5);
            assertThatExceptionOfType(InvalidTopologyException.class)
                    .isThrownBy(() -> cluster.submitTopology("t", conf, builder.createTopology()))
                    .withMessageStartingWith("topology.jitter.report.millis is set on component own");
        }
    }

    private void run(TopologyBuilder builder, Executable story) throws Throwable {
        try (LocalCluster cluster = LocalClusters.start(overNetty)) {
            cluster.submitTopology("t", conf, builder.createTopology());
            story.execute();
            flow.assertEveryIdIsAcked();
        }
    }

    private static long threadsNamed(String prefix) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith(prefix))
                .count();
    }
}
