package org.apache.storm.guards;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.apache.storm.guards.RawPeer.frame;
import static org.apache.storm.guards.Transport.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.awaitility.Awaitility.await;

import com.codahale.metrics.MetricRegistry;
import com.codahale.metrics.SharedMetricRegistries;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.storm.Config;
import org.apache.storm.Constants;
import org.apache.storm.DaemonConfig;
import org.apache.storm.LocalCluster;
import org.apache.storm.daemon.StormCommon;
import org.apache.storm.daemon.supervisor.Supervisor;
import org.apache.storm.daemon.worker.Worker;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.hooks.BaseWorkerHook;
import org.apache.storm.messaging.local.Context;
import org.apache.storm.serialization.KryoTupleSerializer;
import org.apache.storm.task.GeneralTopologyContext;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.task.WorkerUserContext;
import org.apache.storm.testing.FeederSpout;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.TupleImpl;
import org.apache.storm.utils.ObjectReader;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A supervisor and its worker, on Netty and ZooKeeper. On stock Storm these tests hang or end the JVM. */
class RunningWorkerTest {
    private static final Queue<Object> EXECUTED = new ConcurrentLinkedQueue<>();

    private static volatile TopologyContext sink;
    private static LocalCluster cluster;
    private static Relay zooKeeper;
    private static Supervisor supervisor;
    private static int port;
    private static MetricRegistry metrics;
    private static KryoTupleSerializer serializer;

    @BeforeAll
    static void start() throws Exception {
        port = RawPeer.freePort();
        cluster = new LocalCluster.Builder()
                .withDaemonConf(Config.STORM_LOCAL_MODE_ZMQ, true)
                .withDaemonConf(Config.SUPERVISOR_WORKER_SHUTDOWN_SLEEP_SECS, 1)
                .withSupervisors(0)
                .withSupervisorSlotPortMin(port)
                .build();
        zooKeeper = new Relay(ObjectReader.getInt(cluster.getDaemonConf().get(Config.STORM_ZOOKEEPER_PORT)));
        supervisor = cluster.addSupervisor(
                1,
                Map.of(
                        Config.STORM_ZOOKEEPER_PORT, zooKeeper.port(),
                        Config.STORM_ZOOKEEPER_CONNECTION_TIMEOUT, 1000,
                        Config.STORM_ZOOKEEPER_RETRY_TIMES, 1,
                        Config.STORM_ZOOKEEPER_RETRY_INTERVAL, 10,
                        Config.TASK_REFRESH_POLL_SECS, 1,
                        DaemonConfig.SUPERVISOR_HEARTBEAT_FREQUENCY_SECS, 1),
                "supervisor");
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("spout", new FeederSpout(new Fields("value")));
        builder.setBolt("sink", new Sink()).shuffleGrouping("spout");
        builder.addWorkerHook(new SecondStartFails());
        cluster.submitTopology("guards", Map.of(), builder.createTopology());
        await().atMost(PATIENCE.multipliedBy(2)).until(() -> sink != null);
        metrics = SharedMetricRegistries.getOrCreate(Constants.WORKER_METRICS_REGISTRY);
        // Streams are numbered in the whole topology, with Storm's own.
        StormTopology whole = StormCommon.systemTopology(sink.getConf(), sink.getRawTopology());
        serializer = new KryoTupleSerializer(
                sink.getConf(), new GeneralTopologyContext(whole, sink.getConf(), Map.of(), Map.of(), Map.of(), ""));
    }

    @AfterAll
    static void stop() throws Exception {
        cluster.close();
        zooKeeper.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"GET /health HTTP/1.1\r\n\r\n", "hi\n", "\26\3\1\2\0\1\0\1", "\0\0\0\30\200\1\0\1"})
    void strayBytesCloseTheirConnectionAndNothingElse(String bytes) throws IOException {
        try (RawPeer worker = new RawPeer(port);
                RawPeer stray = new RawPeer(port)) {
            stray.send(bytes.getBytes(ISO_8859_1)).assertClosedByServer();
            assertDeliveredAround(worker, new byte[0]);
        }
    }

    @Test
    void aTupleForATaskElsewhereIsDroppedAlone() throws IOException {
        assertDroppedAlone("misdirected", "does not run in this worker", List.of(frame(9999, tuple("lost"))));
    }

    @Test
    void aTupleThatDoesNotDeserializeIsDroppedAlone() throws IOException {
        byte[] good = tuple("lost");
        byte[] unknownSource = good.clone();
        unknownSource[0] = 99;
        byte[] unknownStream = good.clone();
        unknownStream[1] = 99;
        // An empty array ends with its length, and this one with a length of 2^31 - 2.
        byte[] empty = tuple(new byte[0]);
        byte[] falseLength =
                HexFormat.of().parseHex(HexFormat.of().formatHex(empty, 0, empty.length - 1) + "ffffffff07");
        assertDroppedAlone(
                "unreadable",
                "does not deserialize",
                List.of(new byte[0], Arrays.copyOf(good, good.length - 1), unknownSource, unknownStream, falseLength)
                        .stream()
                        .map(bytes -> frame(sink.getThisTaskId(), bytes))
                        .toList());
    }

    @Test
    void theSupervisorAndTheWorkerOutlastAnOutageOfZooKeeper() throws Exception {
        try (CapturedLog log = new CapturedLog()) {
            zooKeeper.setCut(true);
            supervisor.sendSupervisorAssignments(cluster.getNimbus().getSupervisorAssignments("supervisor"));
            for (String purpose : List.of("supervisor's heartbeat", "profiling requests", "topology's state")) {
                await().atMost(PATIENCE).until(() -> log.text().contains(purpose));
            }
        } finally {
            zooKeeper.setCut(false);
        }
        long back = System.currentTimeMillis() / 1000;
        await().atMost(PATIENCE)
                .ignoreException(NullPointerException.class)
                .until(() ->
                        cluster.getClusterState().supervisorInfo("supervisor").get_time_secs() > back);
        try (RawPeer worker = new RawPeer(port)) {
            assertDeliveredAround(worker, new byte[0]);
        }
    }

    @Test
    void aWorkerThatIsStoppedBeforeItHasExecutorsRunsItsShutdownHooks() throws Exception {
        Context transport = new Context();
        transport.prepare(supervisor.getConf());
        Worker second = new Worker(
                supervisor.getConf(),
                transport,
                sink.getStormId(),
                "supervisor",
                0,
                port,
                "second",
                () -> supervisor::getSupervisorThriftInterface);
        assertThatIllegalStateException().isThrownBy(second::start).withMessage("second start");
        second.shutdown();
        assertThat(SecondStartFails.SHUTDOWNS).hasValue(1);
    }

    private static void assertDroppedAlone(String metric, String logged, List<byte[]> frames) throws IOException {
        int rounds = 200;
        ByteArrayOutputStream bad = new ByteArrayOutputStream();
        for (int i = 0; i < rounds; i++) {
            frames.forEach(bad::writeBytes);
        }
        try (RawPeer worker = new RawPeer(port);
                CapturedLog log = new CapturedLog()) {
            assertDeliveredAround(worker, bad.toByteArray());
            assertThat(log.text().lines().filter(line -> line.contains(logged))).hasSizeBetween(1, 4);
        }
        assertThat(metrics.getGauges((name, gauge) -> name.endsWith("__recv-dropped-" + metric))
                        .values())
                .singleElement()
                .extracting(gauge -> gauge.getValue())
                .isEqualTo((long) rounds * frames.size());
    }

    private static void assertDeliveredAround(RawPeer worker, byte[] between) throws IOException {
        EXECUTED.clear();
        int task = sink.getThisTaskId();
        worker.send(frame(task, tuple("before"))).send(between).send(frame(task, tuple("after")));
        await().atMost(PATIENCE).until(() -> EXECUTED.contains("after"));
        assertThat(EXECUTED).containsExactly("before", "after");
    }

    private static byte[] tuple(Object value) {
        int source = sink.getComponentTasks("spout").get(0);
        return serializer.serialize(new TupleImpl(sink, List.of(value), "spout", source, "default"));
    }

    /** Halts a worker's start just before it makes its executors. */
    private static final class SecondStartFails extends BaseWorkerHook {
        static final AtomicInteger SHUTDOWNS = new AtomicInteger();

        @Override
        public void start(Map<String, Object> conf, WorkerUserContext context) {
            if (sink != null) {
                throw new IllegalStateException("second start");
            }
        }

        @Override
        public void shutdown() {
            SHUTDOWNS.incrementAndGet();
        }
    }

    private static final class Sink extends BaseBasicBolt {
        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context) {
            sink = context;
        }

        @Override
        public void execute(Tuple input, BasicOutputCollector collector) {
            EXECUTED.add(input.getValue(0));
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }
}
