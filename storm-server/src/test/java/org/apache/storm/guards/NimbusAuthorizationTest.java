package org.apache.storm.guards;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.generated.Credentials;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.RebalanceOptions;
import org.apache.storm.generated.SettableBlobMeta;
import org.apache.storm.generated.WorkerSummary;
import org.apache.storm.security.auth.IAuthorizer;
import org.apache.storm.security.auth.ReqContext;
import org.apache.storm.security.auth.authorizer.SimpleACLAuthorizer;
import org.apache.storm.security.auth.authorizer.SupervisorSimpleACLAuthorizer;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.ConfigUtils;
import org.apache.storm.utils.ServerUtils;
import org.apache.storm.utils.Utils;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What one user may learn of, and do to, what is another's. */
class NimbusAuthorizationTest {
    @TempDir
    static Path folder;

    private static TestNimbus nimbus;
    private static String ofAlice;
    private static String ofBob;

    @BeforeAll
    static void start() throws Exception {
        nimbus = new TestNimbus(
                folder,
                TestNimbus.secured(Map.of(
                        Config.STORM_BLOBSTORE_ACL_VALIDATION_ENABLED, true,
                        Config.STORM_MESSAGING_NETTY_AUTHENTICATION, true)));
        ofAlice = nimbus.submit("alice", "of-alice", Map.of());
        ofBob = nimbus.submit("bob", "of-bob", Map.of());
        nimbus.createBlob("alice", "private");
        nimbus.createBlob("alice", "public", "o::r");
        nimbus.addSupervisor("node", List.of(1L, 2L));
        await().atMost(Duration.ofMinutes(1)).until(nimbus.state::isAssignmentsBackendSynchronized);
        nimbus.run("mkAssignments");
    }

    @AfterAll
    static void stop() throws IOException {
        nimbus.close();
    }

    @Test
    void aRebalanceCannotNameAnothersBlob() throws TException {
        nimbus.submit("bob", "reader", Map.of());

        assertThatThrownBy(() -> nimbus.rebalance("bob", "reader", using("private")))
                .isInstanceOf(AuthorizationException.class);
        assertThatThrownBy(() -> nimbus.rebalance("bob", "reader", using("missing")))
                .isInstanceOf(InvalidTopologyException.class);
        assertThat(nimbus.rebalance("bob", "reader", using("public")).get_topology_conf_overrides())
                .contains("public");
    }

    @Test
    void aRebalanceSetsNoMoreThanASubmission() throws TException {
        nimbus.submit("bob", "changed", Map.of());
        assertThatThrownBy(() -> nimbus.rebalance("bob", "changed", Map.of(Config.TOPOLOGY_WORKERS, "many")))
                .isInstanceOf(InvalidTopologyException.class);

        RebalanceOptions accepted = nimbus.rebalance(
                "bob",
                "changed",
                Map.of(
                        Config.TOPOLOGY_MAX_SPOUT_PENDING,
                        5,
                        Config.STORM_ID,
                        ofAlice,
                        Config.STORM_WORKERS_ARTIFACTS_DIR,
                        folder.toString(),
                        Config.TOPOLOGY_CLASSPATH_BEGINNING,
                        "first.jar",
                        Config.STORM_MESSAGING_NETTY_AUTHENTICATION,
                        false));
        assertThat(Utils.parseJson(accepted.get_topology_conf_overrides()))
                .containsOnlyKeys(Config.TOPOLOGY_MAX_SPOUT_PENDING);
    }

    @Test
    void overridesThatCouldNotBeStoredAreRefusedAtOnce() throws TException {
        nimbus.submit("alice", "shared", Map.of(Config.TOPOLOGY_USERS, List.of("bob")));

        assertThatThrownBy(() -> nimbus.rebalance("bob", "shared", Map.of(Config.TOPOLOGY_DEBUG, true)))
                .isInstanceOf(AuthorizationException.class);
    }

    @Test
    void aListOfBlobsHoldsOnlyTheCallers() throws TException {
        assertThat(blobsOf("bob"))
                .contains("public", ConfigUtils.masterStormJarKey(ofBob))
                .doesNotContain("private", ConfigUtils.masterStormJarKey(ofAlice));
        assertThat(blobsOf("admin")).contains("private").isEqualTo(blobsOf("supervisor"));
        assertThatThrownBy(() -> blobsOf("stranger")).isInstanceOf(AuthorizationException.class);
    }

    @Test
    void onlyAWriterOrADaemonAnnouncesABlob() throws TException {
        for (String user : List.of("stranger", "bob")) {
            assertThatThrownBy(() -> nimbus.as(user).createStateInZookeeper("public"))
                    .isInstanceOf(AuthorizationException.class);
        }
        List<String> before = nimbus.state.blobstoreInfo("public");
        nimbus.as("standby").createStateInZookeeper("public");
        assertThat(nimbus.state.blobstoreInfo("public")).isNotEqualTo(before);
    }

    @Test
    void aBlobThatIsNotThereIsNotAnnounced() throws TException {
        nimbus.as("bob").createStateInZookeeper("imagined");

        assertThat(nimbus.state.activeKeys()).doesNotContain("imagined");
    }

    @Test
    void blobRequestsCheckImpersonation() throws TException {
        Nimbus.Iface bobAsAlice = nimbus.as("alice", "bob");
        SettableBlobMeta meta = new SettableBlobMeta(new ArrayList<>());
        assertThat(List.<ThrowingCallable>of(
                        () -> bobAsAlice.beginBlobDownload("private"),
                        () -> bobAsAlice.beginUpdateBlob("private"),
                        () -> bobAsAlice.beginCreateBlob("new", meta),
                        () -> bobAsAlice.getBlobMeta("private"),
                        () -> bobAsAlice.setBlobMeta("private", meta),
                        () -> bobAsAlice.getBlobReplication("private"),
                        () -> bobAsAlice.updateBlobReplication("private", 2),
                        () -> bobAsAlice.isRemoteBlobExists("private"),
                        () -> bobAsAlice.createStateInZookeeper("private"),
                        () -> bobAsAlice.listBlobs(""),
                        () -> bobAsAlice.deleteBlob(nimbus.createBlob("alice", "spare"))))
                .allSatisfy(request -> assertThatThrownBy(request).hasMessageContaining("may not act as"));
        assertThat(nimbus.as("alice", "gateway").isRemoteBlobExists("private")).isTrue();
    }

    @Test
    void onlyTheOwnerOrAnAdminUploadsCredentials() throws TException {
        String id = nimbus.submit("alice", "with-bob", Map.of(Config.TOPOLOGY_USERS, List.of("bob")));

        assertThatThrownBy(() -> uploadForAlice("bob")).isInstanceOf(AuthorizationException.class);
        uploadForAlice("alice");
        uploadForAlice("admin");
        assertThat(nimbus.state.credentials(id, null).get_creds()).containsOnlyKeys("alice", "admin");
    }

    @Test
    void theHistoryIsTheCallersOwn() throws TException {
        for (String claimed : new String[] {null, "admin", "alice", "bob"}) {
            assertThat(nimbus.as("bob").getTopologyHistory(claimed).get_topo_ids())
                    .contains(ofBob)
                    .doesNotContain(ofAlice);
        }
        assertThat(nimbus.as("admin").getTopologyHistory("alice").get_topo_ids())
                .contains(ofAlice)
                .doesNotContain(ofBob);
        assertThatThrownBy(() -> nimbus.as("stranger").getTopologyHistory(null))
                .isInstanceOf(AuthorizationException.class);
    }

    @Test
    void theSupervisorPageShowsOnlyReadableTopologies() throws TException {
        assertThat(workersSeenBy("admin")).containsExactlyInAnyOrder(ofAlice, ofBob);
        assertThat(workersSeenBy("bob")).containsExactly(ofBob);
        assertThatThrownBy(() -> workersSeenBy("stranger")).isInstanceOf(AuthorizationException.class);
    }

    @ParameterizedTest
    @CsvSource({"no-such-id,", ",no-such-host", ","})
    void theSupervisorPageOfAnUnknownSupervisorIsEmpty(String id, String host) throws TException {
        assertThat(nimbus.as("bob").getSupervisorPageInfo(id, host, false).get_supervisor_summaries())
                .isEmpty();
    }

    @Test
    void nimbusGroupsRestrictsWithoutNimbusUsers() {
        Map<String, Object> conf = new HashMap<>(nimbus.conf);
        conf.remove(Config.NIMBUS_USERS);
        conf.put(Config.NIMBUS_GROUPS, List.of("staff"));
        IAuthorizer authorizer = new SimpleACLAuthorizer();
        authorizer.prepare(conf);

        assertThat(Stream.of("alice", "bob", "admin")
                        .filter(user -> authorizer.permit(
                                new ReqContext(ServerUtils.principalNameToSubject(user)), "submitTopology", Map.of())))
                .containsExactly("alice", "admin");
    }

    @Test
    void aCallerWithoutAPrincipalIsRefused() {
        assertThatThrownBy(() -> nimbus.as(null).getClusterInfo()).isInstanceOf(AuthorizationException.class);

        for (IAuthorizer authorizer : List.of(new SimpleACLAuthorizer(), new SupervisorSimpleACLAuthorizer())) {
            authorizer.prepare(ConfigUtils.readStormConfig());
            assertThat(List.of("submitTopology", "killTopology", "sendSupervisorAssignments"))
                    .noneMatch(operation -> authorizer.permit(new ReqContext(), operation, Map.of()));
        }
    }

    private static Map<String, Object> using(String blob) {
        return Map.of(Config.TOPOLOGY_BLOBSTORE_MAP, Map.of(blob, Map.of()));
    }

    private static List<String> blobsOf(String user) throws TException {
        return nimbus.as(user).listBlobs("").get_keys();
    }

    private static void uploadForAlice(String user) throws TException {
        Credentials credentials = new Credentials(new HashMap<>(Map.of(user, "was here")));
        credentials.set_topoOwner("alice");
        nimbus.as(user).uploadNewCredentials("with-bob", credentials);
    }

    private static Stream<String> workersSeenBy(String user) throws TException {
        return nimbus.as(user).getSupervisorPageInfo(null, TestNimbus.HOST, true).get_worker_summaries().stream()
                .map(WorkerSummary::get_topology_id);
    }
}
