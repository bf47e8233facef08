package org.apache.storm.it;

import static org.apache.storm.it.Flow.eventually;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.cluster.PaceMakerStateStorageFactory;
import org.apache.storm.it.topology.GateBolt.Trouble;
import org.apache.storm.it.topology.GatedTopology.Edge;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each test has a real cluster to itself, because it changes or stops the place where heartbeats go. */
class HeartbeatStoreIT {
    @TempDir
    Path ledger;

    @Test
    void anAuthenticatedFastLaneRoutesWhileZooKeeperIsDownForThirtySeconds() throws IOException {
        // Netty authentication takes its secret from Nimbus's settings.
        assertRoutesWithoutZooKeeper(
                30,
                Map.of(
                        Config.STORM_MESSAGING_NETTY_AUTHENTICATION,
                        true,
                        Config.STORM_ZOOKEEPER_TOPOLOGY_AUTH_PAYLOAD,
                        "test:secret"));
    }

    @Test
    void theFastLaneRoutesOverTls(@TempDir Path keys) throws IOException {
        // One self-signed certificate is every worker's identity, and all that it trusts.
        Path store = keys.resolve("workers.jks");
        String options = "-genkeypair -keyalg RSA -dname CN=worker -ext SAN=ip:127.0.0.1"
                + " -storetype JKS -storepass secret -keypass secret";
        Shell.run("keytool", List.of(options.split(" ")), "-keystore", store).succeeded();
        Map<String, Object> settings = new HashMap<>(Map.of(Config.STORM_MESSAGING_NETTY_TLS_ENABLE, true));
        for (String kind : List.of("keystore", "truststore", "client.keystore", "client.truststore")) {
            settings.put("storm.messaging.netty.tls." + kind + ".path", store.toString());
            settings.put("storm.messaging.netty.tls." + kind + ".password", "secret");
        }
        assertRoutesWithoutZooKeeper(0, settings);
    }

    @Test
    void heartbeatsThroughPacemakerSteerAlone() throws IOException {
        try (OnCluster on = new OnCluster(Map.of(
                Config.PACEMAKER_SERVERS, List.of("127.0.0.1"),
                Config.STORM_CLUSTER_STATE_STORE, PaceMakerStateStorageFactory.class.getName()))) {
            Flow flow = on.submit(Edge.BUILT_IN, ledger, "topology.jitter.report.millis=0");
            flow.assertRoutesAround(flow.remoteTask(), Trouble.BLOCK);
            flow.assertEveryIdIsAcked();
            flow.assertNoneFailedAndNoWorkerRestarted();
            Shell.assertListenOnLoopbackAlone(on.cluster.processes(), 7);
        }
    }

    /** With no heartbeats to read, only the fast lane can have told the sender. */
    private void assertRoutesWithoutZooKeeper(int seconds, Map<String, Object> settings) throws IOException {
        try (OnCluster on = new OnCluster(settings)) {
            Flow flow = on.submit(Edge.BUILT_IN, ledger);
            int task = flow.remoteTask();
            long zookeeper = on.running("DevZookeeper").get(0).pid();

            Shell.run("kill", "-STOP", zookeeper).succeeded();
            Instant back = Instant.now().plusSeconds(seconds);
            flow.assertRoutesAround(task, Trouble.BLOCK);
            eventually().until(() -> Instant.now().isAfter(back));
            Shell.run("kill", "-CONT", zookeeper).succeeded();

            flow.assertRoutesAround(task, Trouble.BLOCK);
            flow.assertEveryIdIsAcked();
            flow.assertNoneFailedAndNoWorkerRestarted();
        }
    }
}
