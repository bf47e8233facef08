package org.apache.storm.guards;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.container.DefaultResourceIsolationManager;
import org.apache.storm.container.ResourceIsolationInterface;
import org.apache.storm.daemon.supervisor.BasicContainer;
import org.apache.storm.daemon.supervisor.Container;
import org.apache.storm.daemon.supervisor.ContainerMemoryTracker;
import org.apache.storm.generated.ExecutorInfo;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.LocalAssignment;
import org.apache.storm.generated.WorkerResources;
import org.apache.storm.localizer.AsyncLocalizer;
import org.apache.storm.metric.StormMetricsRegistry;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.ConfigUtils;
import org.apache.storm.utils.LocalState;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The paths that a submitter chooses: the jar's on Nimbus, and each blob's on the supervisors. */
class SubmittedPathsTest {
    @TempDir
    static Path folder;

    private static TestNimbus nimbus;
    private static String blob;

    @BeforeAll
    static void start() throws Exception {
        nimbus = new TestNimbus(folder, Map.of());
        blob = nimbus.createBlob(null, "dictionary");
    }

    @AfterAll
    static void stop() throws IOException {
        nimbus.close();
    }

    static Stream<String> notUploaded() throws Exception {
        Path inbox = Path.of(nimbus.upload(null)).getParent();
        Path beside = Files.createDirectory(inbox.resolveSibling("inbox-2"));
        Path file = Files.writeString(beside.resolve("notes.txt"), "not a jar");
        Path link = Files.createSymbolicLink(inbox.resolve("link.jar"), file);
        return Stream.of(file.toString(), inbox + "/../inbox-2/notes.txt", link.toString(), inbox + "/none.jar", null);
    }

    @ParameterizedTest
    @MethodSource("notUploaded")
    void aJarOutsideTheInboxIsRefused(String jar) {
        assertThatThrownBy(() -> nimbus.submit(null, newName(), jar, Map.of(), TestNimbus.topology()))
                .isInstanceOf(InvalidTopologyException.class)
                .hasMessageContaining("not in Nimbus's inbox");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../x", "a/../../x", "..\\x", "/x", "", ".", "stormconf.ser", "./stormcode.ser"})
    void nimbusRefusesALocalNameThatLeavesItsFolder(String name) throws TException {
        assertThatThrownBy(() -> nimbus.submit(null, newName(), linkedAs(name)))
                .isInstanceOf(InvalidTopologyException.class)
                .hasMessageContaining("local name");

        String running = newName();
        nimbus.submit(null, running, Map.of());
        assertThatThrownBy(() -> nimbus.rebalance(null, running, linkedAs(name)))
                .isInstanceOf(InvalidTopologyException.class)
                .hasMessageContaining("local name");
    }

    @Test
    void aSupervisorMakesNoLinkOutsideItsFolders(@TempDir Path node) throws Exception {
        Path besideTopology = keep(node.resolve("supervisor/stormdist/kept"));
        Path besideWorker = keep(node.resolve("workers/kept"));

        setUpWorker(node, storedWith("../kept"));

        assertThat(besideTopology).hasContent("kept");
        assertThat(besideWorker).hasContent("kept");
    }

    @Test
    void aSupervisorMakesNoLinkThroughAnotherLink(@TempDir Path node) throws Exception {
        String id = storedWith("artifacts/kept");
        Files.createDirectories(node.resolve("supervisor/stormdist/" + id + "/artifacts"));
        Path amongLogs = keep(node.resolve("logs/" + id + "/1/kept"));

        setUpWorker(node, id);

        assertThat(amongLogs).hasContent("kept");
    }

    @Compatible
    @ParameterizedTest
    @ValueSource(strings = {"words.txt", "./words.txt", "my words..txt"})
    void anOrdinaryLocalNameIsLinked(String name, @TempDir Path node) throws Exception {
        setUpWorker(node, nimbus.submit(null, newName(), linkedAs(name)));

        assertThat(node.resolve("workers/worker").resolve(name)).hasContent(blob);
    }

    private static Path keep(Path file) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.writeString(file, "kept");
    }

    private static String newName() {
        return UUID.randomUUID().toString();
    }

    private static Map<String, Object> linkedAs(String name) {
        return Map.of(Config.TOPOLOGY_BLOBSTORE_MAP, Map.of(blob, Map.of("localname", name)));
    }

    /** A topology as a stock Nimbus would have stored it. */
    private static String storedWith(String localName) throws TException {
        String id = nimbus.submit(null, newName(), Map.of());
        String key = ConfigUtils.masterStormConfKey(id);
        Map<String, Object> stored = Utils.fromCompressedJsonConf(nimbus.readBlob(null, key));
        stored.putAll(linkedAs(localName));
        nimbus.write(null, nimbus.as(null).beginUpdateBlob(key), Utils.toCompressedJsonConf(stored));
        return id;
    }

    /** All that a supervisor does before it starts the worker's process. */
    private static void setUpWorker(Path node, String id) throws Exception {
        Map<String, Object> conf = new HashMap<>(nimbus.conf);
        conf.put(Config.STORM_LOCAL_DIR, node.toString());
        conf.put(Config.STORM_WORKERS_ARTIFACTS_DIR, node.resolve("logs").toString());
        LocalAssignment assignment = new LocalAssignment(id, List.of(new ExecutorInfo(1, 1)));
        assignment.set_owner("alice");
        assignment.set_resources(new WorkerResources());
        ResourceIsolationInterface isolation = new DefaultResourceIsolationManager();
        isolation.prepare(conf);
        StormMetricsRegistry metrics = new StormMetricsRegistry();
        try (NimbusClient.LocalOverride ignored = new NimbusClient.LocalOverride(nimbus.as(null));
                AsyncLocalizer localizer = new AsyncLocalizer(conf, metrics)) {
            localizer
                    .requestDownloadTopologyBlobs(assignment, 1, (ofSlot, port, changed, go) -> {})
                    .get(1, TimeUnit.MINUTES);
        }
        new BasicContainer(
                Container.ContainerType.LAUNCH,
                conf,
                "node",
                0,
                1,
                assignment,
                isolation,
                new LocalState(node.resolve("state").toString(), true),
                "worker",
                metrics,
                new ContainerMemoryTracker(metrics)) {
            {
                setup();
            }
        };
    }
}
