package org.apache.storm.guards;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.DaemonConfig;
import org.apache.storm.StormSubmitter;
import org.apache.storm.blobstore.BlobStoreAclHandler;
import org.apache.storm.cluster.ClusterStateContext;
import org.apache.storm.cluster.ClusterUtils;
import org.apache.storm.cluster.DaemonType;
import org.apache.storm.cluster.IStateStorage;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.generated.SettableBlobMeta;
import org.apache.storm.messaging.netty.ISaslClient;
import org.apache.storm.messaging.netty.ISaslServer;
import org.apache.storm.messaging.netty.SaslStormClientHandler;
import org.apache.storm.messaging.netty.SaslStormServerHandler;
import org.apache.storm.security.auth.AutoSSL;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.ConfigUtils;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every secret here has "-secret" in its value, and nothing else has. */
class ServedSecretsTest {
    private static final String SECRET = "-secret";

    private static final Map<String, Object> OF_CLUSTER = Map.of(
            Config.NIMBUS_THRIFT_TLS_SERVER_KEYSTORE_PASSWORD, "server-secret",
            Config.NIMBUS_THRIFT_TLS_CLIENT_KEYSTORE_PATH, "of-nimbus.jks",
            Config.NIMBUS_THRIFT_TLS_CLIENT_KEYSTORE_PASSWORD, "client-secret",
            Config.STORM_MESSAGING_NETTY_TLS_KEYSTORE_PASSWORD, "netty-secret",
            DaemonConfig.UI_HTTPS_KEY_PASSWORD, "ui-secret");

    private static final Map<String, Object> OF_TOPOLOGY = Map.of(
            Config.TOPOLOGY_READONLY_USERS,
            List.of("bob"),
            Config.TOPOLOGY_AUTO_CREDENTIALS,
            List.of(AutoSSL.class.getName()),
            Config.TOPOLOGY_WORKER_CHILDOPTS,
            "-Xss1m -Djavax.net.ssl.keyStorePassword=option-secret",
            "database",
            Map.of("user", "shop", "password", "nested-secret"));

    @TempDir
    static Path folder;

    private static TestNimbus nimbus;
    private static String id;
    private static String logged;

    @BeforeAll
    static void start() throws Exception {
        try (CapturedLog log = new CapturedLog()) {
            nimbus = new TestNimbus(folder, TestNimbus.secured(OF_CLUSTER));
            id = nimbus.submit("alice", "orders", OF_TOPOLOGY);
            nimbus.rebalance("alice", "orders", Map.of("api.key", "override-secret"));
            logged = log.text();
        }
    }

    @AfterAll
    static void stop() throws IOException {
        nimbus.close();
    }

    @Test
    void nimbusServesItsSettingsWithoutSecrets() throws TException {
        assertThat(nimbus.as("bob").getNimbusConf())
                .contains(Config.STORM_ZOOKEEPER_AUTH_PAYLOAD, "of-nimbus.jks")
                .doesNotContain(SECRET);
    }

    @Test
    void aTopologysSettingsAreServedWithoutSecrets() throws TException {
        assertThat(nimbus.as("bob").getTopologyConf(id))
                .contains("shop", "-Xss1m")
                .doesNotContain(SECRET);
    }

    @Test
    void theTopologyPageHasNoSecrets() throws TException {
        assertThat(nimbus.as("bob").getTopologyPageInfo(id, ":all-time", false).get_topology_conf())
                .contains("shop", "-Xss1m")
                .doesNotContain(SECRET);
    }

    /** `storm upload-credentials` lays them over its own, and the stock UI authorizes by them. */
    @Test
    void toolsCanStillUseATopologysSettings() throws TException {
        Map<String, Object> own = Map.of(
                Config.NIMBUS_THRIFT_TLS_CLIENT_KEYSTORE_PATH, "own.jks",
                Config.NIMBUS_THRIFT_TLS_CLIENT_KEYSTORE_PASSWORD, "own password");

        assertThat(Utils.merge(own, Utils.parseJson(nimbus.as("alice").getTopologyConf(id))))
                .containsAllEntriesOf(own)
                .containsEntry(Config.TOPOLOGY_AUTO_CREDENTIALS, List.of(AutoSSL.class.getName()))
                .containsEntry(Config.TOPOLOGY_READONLY_USERS, List.of("bob"))
                .containsEntry(Config.TOPOLOGY_USERS, List.of("alice"));
    }

    @Compatible
    @ParameterizedTest
    @ValueSource(strings = {"supervisor", "standby", "admin", "alice"})
    void workersStillGetTheSecretsThatTheyNeed(String downloader) throws TException {
        assertThat(storedSettings(downloader))
                .containsAllEntriesOf(OF_TOPOLOGY)
                .containsEntry(Config.STORM_ZOOKEEPER_TOPOLOGY_AUTH_PAYLOAD, TestNimbus.TOPOLOGY_SECRET)
                .containsEntry(Config.NIMBUS_THRIFT_TLS_CLIENT_KEYSTORE_PASSWORD, "client-secret")
                .containsEntry(Config.STORM_MESSAGING_NETTY_TLS_KEYSTORE_PASSWORD, "netty-secret");
    }

    @Test
    void aWorkerReachesZooKeeperWithItsTopologysSecretAlone() throws Exception {
        Map<String, Object> stored = storedSettings("supervisor");
        ClusterStateContext context = new ClusterStateContext(DaemonType.WORKER, stored);
        try (IStateStorage storage = ClusterUtils.mkStateStorage(stored, stored, context)) {
            assertThat(ClusterUtils.mkStormClusterState(storage, context)
                            .stormBase(id, null)
                            .get_name())
                    .isEqualTo("orders");
        }
    }

    @Test
    void theDaemonsSecretsAreNotStoredWithATopology() throws TException {
        assertThat(storedSettings("alice").toString())
                .doesNotContain(TestNimbus.CLUSTER_SECRET, "server-secret", "ui-secret");
    }

    @Test
    void aReaderCannotGetTheSettingsAsABlob() {
        SettableBlobMeta open = new SettableBlobMeta(new ArrayList<>(BlobStoreAclHandler.WORLD_EVERYTHING));

        assertThatThrownBy(() -> storedSettings("bob")).isInstanceOf(AuthorizationException.class);
        assertThatThrownBy(() -> nimbus.as("bob").setBlobMeta(ConfigUtils.masterStormConfKey(id), open))
                .isInstanceOf(AuthorizationException.class);
    }

    @Test
    void nimbusLogsNoSecret() {
        assertThat(logged).contains("Starting Nimbus with conf", "Received topology submission", "api.key");
        assertThat(logged.lines()).noneMatch(line -> line.contains(SECRET));
    }

    @Test
    void theSubmitterLogsNoSecret() {
        try (CapturedLog log = new CapturedLog()) {
            Object payload = StormSubmitter.prepareZookeeperAuthentication(Map.of())
                    .get(Config.STORM_ZOOKEEPER_TOPOLOGY_AUTH_PAYLOAD);

            assertThat(log.text()).doesNotContain(payload.toString());
        }
    }

    @Test
    void aWorkersHandshakeLogsNoSecret() throws IOException {
        Object worker = Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {ISaslClient.class, ISaslServer.class},
                (proxy, method, arguments) -> method.getName().equals("secretKey") ? TestNimbus.TOPOLOGY_SECRET : id);
        try (CapturedLog log = new CapturedLog()) {
            new SaslStormClientHandler((ISaslClient) worker);
            new SaslStormServerHandler((ISaslServer) worker);

            assertThat(log.text()).doesNotContain(SECRET);
        }
    }

    private static Map<String, Object> storedSettings(String user) throws TException {
        return Utils.fromCompressedJsonConf(nimbus.readBlob(user, ConfigUtils.masterStormConfKey(id)));
    }
}
