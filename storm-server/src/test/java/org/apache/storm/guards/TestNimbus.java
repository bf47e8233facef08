package org.apache.storm.guards;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import net.minidev.json.JSONValue;
import org.apache.storm.Config;
import org.apache.storm.DaemonConfig;
import org.apache.storm.blobstore.BlobStoreAclHandler;
import org.apache.storm.cluster.ClusterStateContext;
import org.apache.storm.cluster.ClusterUtils;
import org.apache.storm.cluster.DaemonType;
import org.apache.storm.cluster.IStormClusterState;
import org.apache.storm.daemon.nimbus.Nimbus;
import org.apache.storm.generated.Nimbus.Iface;
import org.apache.storm.generated.RebalanceOptions;
import org.apache.storm.generated.SettableBlobMeta;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.SupervisorInfo;
import org.apache.storm.metric.StormMetricsRegistry;
import org.apache.storm.metricstore.NoOpMetricStore;
import org.apache.storm.security.auth.FixedGroupsMapping;
import org.apache.storm.security.auth.ReqContext;
import org.apache.storm.security.auth.SingleUserPrincipal;
import org.apache.storm.security.auth.authorizer.ImpersonationAuthorizer;
import org.apache.storm.security.auth.authorizer.SimpleACLAuthorizer;
import org.apache.storm.shade.org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.storm.shade.org.apache.zookeeper.server.ZooKeeperServer;
import org.apache.storm.shade.org.apache.zookeeper.server.auth.DigestAuthenticationProvider;
import org.apache.storm.testing.TestWordSpout;
import org.apache.storm.thrift.TException;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.utils.ConfigUtils;
import org.apache.storm.utils.ServerConfigUtils;
import org.apache.storm.utils.ServerUtils;
import org.apache.storm.utils.Utils;

/** A real Nimbus in distributed mode, on a ZooKeeper of its own. Tests call it as its Thrift server would. */
final class TestNimbus implements AutoCloseable {
    static final String CLUSTER_SECRET = "nimbus:cluster-zookeeper-secret";
    static final String TOPOLOGY_SECRET = "topology:topology-zookeeper-secret";
    static final String HOST = InetAddress.getLoopbackAddress().getHostAddress();

    final Map<String, Object> conf = ConfigUtils.readStormConfig();
    final IStormClusterState state;

    private final ServerCnxnFactory zooKeeper;
    /** Stands for every Thrift port, so that Nimbus calls nobody else's. */
    private final ServerSocket thrift = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());

    private Nimbus nimbus;

    TestNimbus(Path folder, Map<String, Object> settings) throws Exception {
        this(folder, settings, UnaryOperator.identity());
    }

    TestNimbus(Path folder, Map<String, Object> settings, UnaryOperator<IStormClusterState> seenByNimbus)
            throws Exception {
        System.setProperty("zookeeper.forceSync", "no");
        zooKeeper = ServerCnxnFactory.createFactory(new InetSocketAddress(HOST, 0), 0);
        Path data = folder.resolve("zookeeper");
        zooKeeper.startup(new ZooKeeperServer(data.toFile(), data.toFile(), 2000));
        conf.put(Config.STORM_ZOOKEEPER_SERVERS, List.of(HOST));
        conf.put(Config.STORM_ZOOKEEPER_PORT, zooKeeper.getLocalPort());
        conf.put(Config.STORM_LOCAL_HOSTNAME, HOST);
        conf.put(Config.STORM_LOCAL_DIR, folder.resolve("nimbus").toString());
        conf.put(Config.STORM_WORKERS_ARTIFACTS_DIR, folder.resolve("logs").toString());
        conf.put(Config.NIMBUS_THRIFT_PORT, thrift.getLocalPort());
        conf.put(Config.SUPERVISOR_THRIFT_PORT, thrift.getLocalPort());
        conf.put(DaemonConfig.STORM_METRIC_STORE_CLASS, NoOpMetricStore.class.getName());
        // An exception on Nimbus's own timers would halt this JVM, so tests run those jobs themselves.
        conf.put(ServerConfigUtils.NIMBUS_DO_NOT_REASSIGN, true);
        conf.putAll(settings);
        state = newState();
        nimbus = launch(seenByNimbus.apply(state));
        assertThat(nimbus.awaitLeadership(1, TimeUnit.MINUTES)).isTrue();
    }

    /** Stock's authorizers, with ZooKeeper's authentication and these further settings. */
    static Map<String, Object> secured(Map<String, Object> further) throws Exception {
        Map<String, Object> conf = new HashMap<>(further);
        conf.put(DaemonConfig.NIMBUS_AUTHORIZER, SimpleACLAuthorizer.class.getName());
        conf.put(DaemonConfig.NIMBUS_IMPERSONATION_AUTHORIZER, ImpersonationAuthorizer.class.getName());
        conf.put(
                Config.NIMBUS_IMPERSONATION_ACL,
                Map.of("gateway", Map.of("hosts", List.of("*"), "groups", List.of("*"))));
        // Stock asks this list whether it contains null, which List.of would not answer.
        conf.put(Config.NIMBUS_ADMINS, new ArrayList<>(List.of("admin")));
        conf.put(Config.NIMBUS_SUPERVISOR_USERS, List.of("supervisor"));
        conf.put(Config.NIMBUS_DAEMON_USERS, List.of("standby"));
        conf.put(Config.NIMBUS_USERS, List.of("alice", "bob", "gateway"));
        conf.put(Config.STORM_GROUP_MAPPING_SERVICE_PROVIDER_PLUGIN, FixedGroupsMapping.class.getName());
        conf.put(
                Config.STORM_GROUP_MAPPING_SERVICE_PARAMS,
                Map.of(FixedGroupsMapping.STORM_FIXED_GROUP_MAPPING, Map.of("alice", Set.of("staff"))));
        conf.put(Config.STORM_ZOOKEEPER_AUTH_SCHEME, "digest");
        conf.put(Config.STORM_ZOOKEEPER_AUTH_PAYLOAD, CLUSTER_SECRET);
        conf.put(
                Config.STORM_ZOOKEEPER_SUPERACL,
                "digest:" + DigestAuthenticationProvider.generateDigest(CLUSTER_SECRET));
        return conf;
    }

    static StormTopology topology() {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("words", new TestWordSpout());
        return builder.createTopology();
    }

    /** A null user has not authenticated. */
    Iface as(String user) {
        return as(user, null);
    }

    Iface as(String user, String impersonatedBy) {
        return (Iface) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Iface.class}, (proxy, method, arguments) -> {
                    ReqContext request = ReqContext.context();
                    request.setSubject(user == null ? null : ServerUtils.principalNameToSubject(user));
                    request.setRealPrincipal(impersonatedBy == null ? null : new SingleUserPrincipal(impersonatedBy));
                    request.setRemoteAddress(InetAddress.getLoopbackAddress());
                    try {
                        return method.invoke(nimbus, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    } finally {
                        ReqContext.reset();
                    }
                });
    }

    String upload(String user) throws TException {
        String location = as(user).beginFileUpload();
        // An empty zip file.
        as(user).uploadChunk(location, ByteBuffer.allocate(22).putInt(0, 0x504b0506));
        as(user).finishFileUpload(location);
        return location;
    }

    /** Returns the topology's id. */
    String submit(String user, String name, Map<String, Object> settings) throws TException {
        return submit(user, name, upload(user), settings, topology());
    }

    String submit(String user, String name, String jar, Map<String, Object> settings, StormTopology topology)
            throws TException {
        Map<String, Object> all = new HashMap<>(settings);
        all.put(Config.STORM_ZOOKEEPER_TOPOLOGY_AUTH_SCHEME, "digest");
        all.put(Config.STORM_ZOOKEEPER_TOPOLOGY_AUTH_PAYLOAD, TOPOLOGY_SECRET);
        as(user).submitTopology(name, jar, JSONValue.toJSONString(all), topology);
        return state.getTopoId(name).orElseThrow();
    }

    /** Nimbus accepts or refuses at once, and would act after the test. */
    RebalanceOptions rebalance(String user, String name, Map<String, Object> overrides) throws TException {
        RebalanceOptions options = new RebalanceOptions();
        options.set_wait_secs(3600);
        options.set_topology_conf_overrides(JSONValue.toJSONString(overrides));
        as(user).rebalance(name, options);
        return state.stormBase(state.getTopoId(name).orElseThrow(), null)
                .get_topology_action_options()
                .get_rebalance_options();
    }

    /** The user has all rights, and others have those in {@code acl}. */
    String createBlob(String user, String key, String... acl) throws TException {
        SettableBlobMeta meta = new SettableBlobMeta(new ArrayList<>(
                Stream.of(acl).map(BlobStoreAclHandler::parseAccessControl).toList()));
        write(user, as(user).beginCreateBlob(key, meta), key.getBytes(StandardCharsets.UTF_8));
        as(user).createStateInZookeeper(key);
        return key;
    }

    void write(String user, String session, byte[] content) throws TException {
        as(user).uploadBlobChunk(session, ByteBuffer.wrap(content));
        as(user).finishBlobUpload(session);
    }

    byte[] readBlob(String user, String key) throws TException {
        return Utils.toByteArray(
                as(user).downloadBlobChunk(as(user).beginBlobDownload(key).get_session()));
    }

    /** Stores a topology's code behind the checks of a submission, as a stock Nimbus would have. */
    void storeUnchecked(String id, StormTopology topology) throws Exception {
        write("admin", as("admin").beginUpdateBlob(ConfigUtils.masterStormCodeKey(id)), Utils.serialize(topology));
    }

    void addSupervisor(String id, List<Long> ports) {
        SupervisorInfo info = new SupervisorInfo(0, HOST);
        info.set_meta(ports);
        info.set_server_port(thrift.getLocalPort());
        info.set_resources_map(
                Map.of(Config.SUPERVISOR_CPU_CAPACITY, 400.0, Config.SUPERVISOR_MEMORY_CAPACITY_MB, 8e3));
        state.supervisorHeartbeat(id, info);
    }

    /** Runs one of the jobs of Nimbus's timer. */
    void run(String job) throws ReflectiveOperationException {
        Method method = Nimbus.class.getDeclaredMethod(job);
        method.setAccessible(true);
        method.invoke(nimbus);
    }

    Nimbus daemon() {
        return nimbus;
    }

    /** Starts anew on the same disk and ZooKeeper. {@link #state} is closed from here on. */
    void restart() throws Exception {
        nimbus.shutdown();
        nimbus = launch(newState());
    }

    private IStormClusterState newState() throws Exception {
        return ClusterUtils.mkStormClusterState(conf, new ClusterStateContext(DaemonType.NIMBUS, conf));
    }

    private Nimbus launch(IStormClusterState clusterState) throws Exception {
        Nimbus started = new Nimbus(
                conf, new Nimbus.StandaloneINimbus(), clusterState, null, null, null, null, new StormMetricsRegistry());
        started.launchServer();
        return started;
    }

    @Override
    public void close() throws IOException {
        nimbus.shutdown();
        thrift.close();
        zooKeeper.shutdown();
    }
}
