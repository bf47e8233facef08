package org.apache.storm.it;

import static org.apache.storm.it.Flow.eventually;
import static org.apache.storm.it.OnCluster.options;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.DaemonConfig;
import org.apache.storm.cli.Daemon;
import org.apache.storm.cli.LoopbackSettings;
import org.apache.storm.it.topology.GateBolt.Trouble;
import org.apache.storm.it.topology.GatedTopology;
import org.apache.storm.it.topology.GatedTopology.Edge;
import org.apache.storm.it.topology.OtherTopologies;
import org.apache.storm.it.topology.StockReader;
import org.apache.storm.it.topology.StockTopologies;
import org.apache.storm.utils.VersionInfo;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Follows docs/upgrade.md there and back, with stock daemons and ours. Stock ones listen on every interface. */
class UpgradeIT {
    private static final String OURS = VersionInfo.getVersion();
    private static final String OLD = "old";
    private static final String FLUX = "gated";

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path temp;

    private final List<Node> nodes = new ArrayList<>();
    private final Map<String, Flow> flows = new LinkedHashMap<>();
    private Node master;
    private Path stock;
    private Path stockJar;

    /** Each worker's first start, and each restart that the guide asks for. */
    private long expectedLaunches = 2;

    @AfterEach
    void stopAll() {
        nodes.forEach(Node::close);
    }

    @Test
    void aLiveClusterIsUpgradedNodeByNodeAndRolledBack() throws IOException {
        upgradeAndRollBack(false);
    }

    /** Twelve workers, each started three times: too much for two cores and CI's time. */
    @Test
    @Tag("release")
    void soIsOneWithEveryWayToDeclareAStream() throws IOException {
        upgradeAndRollBack(true);
    }

    private void upgradeAndRollBack(boolean everyDeclarer) throws IOException {
        startStockCluster();
        Node first = nodes.get(1);
        Node second = nodes.get(2);
        List<String> before = assertHealthy();

        assertThat(awaitAdvice("restart Nimbus on 127.0.0.1 from " + OURS)).contains("cannot tell the workers'");
        assertThat(master.storm("jitter").succeeded()).contains("Upgrade it");
        master.startOurs(Daemon.NIMBUS);
        assertThat(assertHealthy()).isEqualTo(before);
        eventually().until(() -> master.storm("jitter").output().contains("its worker is stock"));
        empty(first);
        first.startOurs(Daemon.SUPERVISOR);
        awaitAdvice("stop the supervisor on " + second.host);
        assertThat(assertHealthy()).isEqualTo(before);

        submitGated(Edge.BUILT_IN);
        submitGated(Edge.CUSTOM);
        if (everyDeclarer) {
            submitOtherDeclarers();
        }
        List<String> all = assertHealthy();
        assertThat(all).hasSize(everyDeclarer ? 8 : 3).containsAll(before);
        assertThat(awaitAdvice("stop the supervisor on " + second.host))
                .containsPattern("worker +127.0.0.2:\\d+ +" + OURS + " +BUILT_IN")
                .containsPattern("worker +127.0.0.3:\\d+ +stock or unknown +BUILT_IN");

        empty(second);
        second.startOurs(Daemon.SUPERVISOR);
        assertThat(awaitAdvice("nothing.")).doesNotContain("stock");
        assertThat(assertHealthy()).isEqualTo(all);
        assertRoutingTakesEffect();

        for (Node node : List.of(first, second)) {
            empty(node, "--rollback");
            node.startStock(Daemon.SUPERVISOR, stock);
            awaitAdvice(node == first ? "stop the supervisor on " + second.host : "restart Nimbus", "--rollback");
            assertThat(assertHealthy()).isEqualTo(all);
        }
        master.startStock(Daemon.NIMBUS, stock);
        assertThat(awaitAdvice("nothing.", "--rollback")).doesNotContain(OURS);
        assertThat(assertHealthy()).isEqualTo(all);
        flows.values().forEach(Flow::assertEveryIdIsAcked);
    }

    private void startStockCluster() throws IOException {
        stock = Jars.installStock(temp.resolve("stock"));
        stockJar = Jars.compileAgainstStock(stock, temp);
        LoopbackSettings settings = new LoopbackSettings(
                3,
                6,
                Map.of(
                        Config.WORKER_CHILDOPTS, String.join(" ", LoopbackSettings.LIGHT_JVM),
                        Config.EXECUTOR_METRICS_FREQUENCY_SECS, 1,
                        // Both nodes share two cores, so a restart gets more time than Nimbus gives it by default.
                        DaemonConfig.BLACKLIST_SCHEDULER_TOLERANCE_COUNT, 200,
                        DaemonConfig.NIMBUS_TASK_TIMEOUT_SECS, 120,
                        // A dozen workers share two cores, so none may spin.
                        Config.TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL2_COUNT, 0,
                        Config.TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL3_SLEEP_MILLIS, 10,
                        Config.TOPOLOGY_SPOUT_WAIT_PROGRESSIVE_LEVEL3_SLEEP_MILLIS, 5));
        for (String host : List.of("127.0.0.1", "127.0.0.2", "127.0.0.3")) {
            nodes.add(new Node(settings, temp, host));
        }
        master = nodes.get(0);
        master.startOurs(Daemon.DEV_ZOOKEEPER);
        eventually().until(() -> master.storm("heartbeats", "list", "/").status() == 0);
        master.startStock(Daemon.NIMBUS, stock);
        nodes.get(1).startStock(Daemon.SUPERVISOR, stock);
        nodes.get(2).startStock(Daemon.SUPERVISOR, stock);
        eventually().until(() -> master.storm("upgrade-status").output().contains("127.0.0.3"));
        eventually().until(() -> master.storm("upgrade-status").output().contains("127.0.0.2"));

        String settingsOfOld =
                "topology.workers=2,topology.message.timeout.secs=5,ids.rate=20," + "topology.stats.sample.rate=1.0";
        runOnStock(
                "-Dstorm.jar=" + stockJar,
                "-Dstorm.options=" + settingsOfOld,
                StockTopologies.class.getName(),
                OLD,
                ledger(OLD));
    }

    private void submitGated(Edge edge) throws IOException {
        submit(
                edge == Edge.CUSTOM ? 1 : 2,
                150,
                List.of("jar", Shell.TEST_JAR, GatedTopology.class.getName(), edge, edge, ledger(edge.name())),
                options("topology.jitter.route.shuffle=" + (edge == Edge.SHUFFLE)));
    }

    private void submitOtherDeclarers() throws IOException {
        master.startOurs(Daemon.DRPC);
        submitGated(Edge.SHUFFLE);
        submit(1, 150, Jars.flux(temp, ledger(FLUX)));
        for (String name : List.of("trident", "streams", "drpc")) {
            Path ledger = name.equals("drpc") ? temp : ledger(name);
            submit(1, 20, "jar", Shell.TEST_JAR, OtherTopologies.class.getName(), name, ledger);
        }
    }

    private void submit(int workers, int rate, Object... arguments) throws IOException {
        master.storm(
                        List.of(arguments),
                        options(
                                "topology.workers=" + workers,
                                "ids.rate=" + rate,
                                "topology.message.timeout.secs=10",
                                "topology.trident.batch.emit.interval.millis=100"))
                .succeeded();
        expectedLaunches += workers;
    }

    private void empty(Node node, String... direction) throws IOException {
        expectedLaunches += awaitAdvice("stop the supervisor on " + node.host, direction)
                .lines()
                .filter(line -> line.matches("worker +" + node.host + ":.*"))
                .count();
        node.stop(Daemon.SUPERVISOR);
        node.storm("kill_workers").succeeded();
    }

    private String awaitAdvice(String advice, String... direction) {
        // Each try starts two JVMs, on cores that the starting workers need.
        return eventually()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofSeconds(3))
                .until(
                        () -> master.storm("upgrade-status", List.of(direction)).output(),
                        output -> output.contains("Next: " + advice));
    }

    /** Tuples flow, no worker has crashed, and a stock client reads exact figures. Returns its list of topologies. */
    private List<String> assertHealthy() throws IOException {
        flows.values().forEach(Flow::awaitMoreAcks);
        if (flows.containsKey(FLUX)) {
            assertThat(master.storm("drpc-client", OtherTopologies.FUNCTION, "up")
                            .succeeded())
                    .contains("\"up!!\"");
        }
        Flow old = flows.get(OLD);
        old.pause();
        long acks = old.acksSinceTheSpoutStarted();
        List<String> read =
                runOnStock(StockReader.class.getName(), OLD, acks).lines().toList();
        old.resume();
        assertThat(read).contains("client " + Jars.STOCK_VERSION, "supervisors 2", "acked " + acks);
        assertThat(nodes.get(1).workersLaunched() + nodes.get(2).workersLaunched())
                .isEqualTo(expectedLaunches);
        List<String> topologies = read.stream()
                .filter(line -> line.startsWith("topology "))
                .sorted()
                .toList();
        assertThat(topologies).allMatch(line -> line.matches(".* ACTIVE with [12] workers and 0 executors too many"));
        return topologies;
    }

    private void assertRoutingTakesEffect() {
        Stream.of(Edge.BUILT_IN, Edge.CUSTOM, Edge.SHUFFLE, FLUX)
                .filter(name -> flows.containsKey(name.toString()))
                .map(name -> CompletableFuture.runAsync(
                        () -> {
                            Flow flow = flows.get(name.toString());
                            boolean spread = name == Edge.BUILT_IN || name == Edge.SHUFFLE;
                            flow.assertRoutesAround(spread ? flow.remoteTask() : 0, Trouble.BLOCK);
                        },
                        check -> new Thread(check).start()))
                .toList()
                .forEach(CompletableFuture::join);
    }

    private String runOnStock(Object... arguments) throws IOException {
        return Shell.run(master.stockJava(stock, "lib-worker", stockJar), List.of(arguments))
                .succeeded();
    }

    private Path ledger(String name) throws IOException {
        Path folder = Files.createDirectory(temp.resolve("ledger-" + name));
        flows.put(name, new Flow(folder));
        return folder;
    }
}
