package org.apache.storm.guards;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.stream.Stream;
import net.minidev.json.JSONValue;
import org.apache.storm.StormSubmitter;
import org.apache.storm.dependency.DependencyUploader;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.SettableBlobMeta;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.ConfigUtils;
import org.apache.storm.utils.NimbusClient;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The blobs that a topology lists as its dependencies, on a secured cluster with the default blob settings. */
class DependenciesTest {
    private static final String WORLD_READS = "o::r";

    @TempDir
    static Path folder;

    private static TestNimbus nimbus;

    @BeforeAll
    static void start() throws Exception {
        nimbus = new TestNimbus(folder, TestNimbus.secured(Map.of()));
    }

    @AfterAll
    static void stop() throws IOException {
        nimbus.close();
    }

    static Stream<String> notDependencies() throws TException {
        String cancelled = "dep-cancelled.jar";
        nimbus.as("bob")
                .cancelBlobUpload(nimbus.as("bob").beginCreateBlob(cancelled, new SettableBlobMeta(new ArrayList<>())));
        return Stream.of(
                ConfigUtils.masterStormJarKey(nimbus.submit("alice", "orders", Map.of())),
                ConfigUtils.masterStormJarKey(nimbus.submit("bob", "dep-like", Map.of())),
                nimbus.createBlob("bob", "dictionary"),
                "dep-missing.jar",
                cancelled,
                "dep-/../x.jar");
    }

    @ParameterizedTest
    @MethodSource("notDependencies")
    void onlyAnUploadedDependencyMayBeListed(String key) {
        for (StormTopology topology : List.of(withJars(key), withArtifacts(key))) {
            assertThatThrownBy(() -> submit("bob", topology))
                    .isInstanceOf(InvalidTopologyException.class)
                    .hasMessageContaining(key);
        }
    }

    @Test
    void anothersJarMayNotBeListed() throws TException {
        String shared = nimbus.createBlob("alice", "dep-of-alice.jar", WORLD_READS);
        String closed = nimbus.createBlob("alice", "dep-closed.jar");

        assertThatThrownBy(() -> submit("bob", withJars(shared))).isInstanceOf(AuthorizationException.class);
        assertThatThrownBy(() -> submit("bob", withArtifacts(closed))).isInstanceOf(AuthorizationException.class);
    }

    @Test
    void anothersJarMayNotBeReplaced() throws TException {
        String key = nimbus.createBlob("alice", "dep-kept.jar", WORLD_READS);

        assertThatThrownBy(() -> nimbus.as("bob").beginUpdateBlob(key)).isInstanceOf(AuthorizationException.class);
        assertThatThrownBy(() -> nimbus.as("bob").deleteBlob(key)).isInstanceOf(AuthorizationException.class);
    }

    @Compatible
    @Test
    void aStockClientStillSharesArtifactsAndSubmitsForOthers() throws TException {
        StormTopology topology = withJars(nimbus.createBlob("gateway", "dep-of-gateway.jar", WORLD_READS));
        topology.set_dependency_artifacts(List.of(nimbus.createBlob("alice", "dep-shared-1.0.jar", WORLD_READS)));
        Map<String, Object> secret = StormSubmitter.prepareZookeeperAuthentication(Map.of());

        nimbus.as("bob", "gateway")
                .submitTopology("for-bob", nimbus.upload("gateway"), JSONValue.toJSONString(secret), topology);

        assertThat(nimbus.as("bob").getTopologySummaryByName("for-bob").get_owner())
                .isEqualTo("bob");
    }

    @Test
    void aDependencyInUseIsNotDeleted() throws TException {
        String key = nimbus.createBlob("alice", "dep-used-twice.jar");
        String first = submit("alice", withJars(key));
        String second = submit("alice", withJars(key));

        cleanUp(first);
        assertThat(exists(key)).isTrue();
        assertThatThrownBy(() -> nimbus.as("alice").deleteBlob(key)).hasMessageContaining(second);

        cleanUp(second);
        assertThat(exists(key)).isFalse();
    }

    @Test
    void anArtifactIsUploadedUnderANewKeyAndGoesWithItsTopology() throws Exception {
        String foretold = nimbus.createBlob("bob", "dep-com.example-lib-1.0.jar", WORLD_READS);
        Path artifact = Files.writeString(folder.resolve("lib-1.0.jar"), "the library");
        Properties before = (Properties) System.getProperties().clone();
        System.setProperty("storm.jar", artifact.toString());
        System.setProperty(
                "storm.dependency.artifacts",
                JSONValue.toJSONString(Map.of("com.example:lib:1.0", artifact.toString())));
        List<String> keys = new ArrayList<>();
        try (NimbusClient.LocalOverride ignored = new NimbusClient.LocalOverride(nimbus.as("alice"))) {
            StormTopology topology = TestNimbus.topology();
            StormSubmitter.submitTopology("with-artifact", Map.of(), topology);
            keys.addAll(topology.get_dependency_jars());
            keys.addAll(topology.get_dependency_artifacts());
            keys.addAll(new DependencyUploader().uploadArtifacts(Map.of("com.example:lib:1.0", artifact.toFile())));
        } finally {
            System.setProperties(before);
        }

        assertThat(keys).hasSize(2).doesNotHaveDuplicates().doesNotContain(foretold);
        assertThat(nimbus.readBlob("supervisor", keys.get(0))).asString().isEqualTo("the library");
        cleanUp(nimbus.state.getTopoId("with-artifact").orElseThrow());
        assertThat(exists(keys.get(0))).isFalse();
    }

    @Test
    void aStoredTopologyWithBadKeysCostsNoBlobAndNoLeader(@TempDir Path other) throws Exception {
        try (TestNimbus upgraded = new TestNimbus(other, Map.of())) {
            String jar = ConfigUtils.masterStormJarKey(upgraded.submit("alice", "orders", Map.of()));
            String id = upgraded.submit("bob", "stored", Map.of());
            upgraded.storeUnchecked(id, withJars(jar, "dep-missing.jar"));

            try (CapturedLog log = new CapturedLog()) {
                upgraded.restart();
                await().atMost(Duration.ofMinutes(1))
                        .until(() -> log.text().matches("(?s).*(Accepting|giving up) leadership.*"));
                assertThat(log.text())
                        .contains("Accepting leadership", "No Nimbus has the dependencies [dep-missing.jar]");
            }
            upgraded.daemon().rmDependencyJarsInTopology(id);
            assertThat(upgraded.as("alice").isRemoteBlobExists(jar)).isTrue();
        }
    }

    private static void cleanUp(String id) {
        nimbus.state.removeStorm(id);
        nimbus.daemon().rmDependencyJarsInTopology(id);
    }

    private static boolean exists(String key) throws TException {
        return nimbus.as("admin").isRemoteBlobExists(key);
    }

    private static String submit(String user, StormTopology topology) throws TException {
        return nimbus.submit(user, UUID.randomUUID().toString(), nimbus.upload(user), Map.of(), topology);
    }

    private static StormTopology withJars(String... keys) {
        StormTopology topology = TestNimbus.topology();
        topology.set_dependency_jars(List.of(keys));
        return topology;
    }

    private static StormTopology withArtifacts(String key) {
        StormTopology topology = TestNimbus.topology();
        topology.set_dependency_artifacts(List.of(key));
        return topology;
    }
}
