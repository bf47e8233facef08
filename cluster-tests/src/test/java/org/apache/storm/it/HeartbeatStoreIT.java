package org.apache.storm.it;

import static org.apache.storm.it.Flow.eventually;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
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
    void routingGoesOnWhileZooKeeperIsDownForThirtySeconds() throws IOException {
        try (OnCluster on = new OnCluster(Map.of())) {
            Flow flow = on.submit(Edge.BUILT_IN, ledger);
            int task = flow.remoteTask();
            long zookeeper = on.running("DevZookeeper").get(0).pid();

            Shell.run("kill", "-STOP", zookeeper).succeeded();
            Instant back = Instant.now().plusSeconds(30);
            flow.assertRoutesAround(task, Trouble.BLOCK);
            eventually().until(() -> Instant.now().isAfter(back));
            Shell.run("kill", "-CONT", zookeeper).succeeded();

            flow.assertRoutesAround(task, Trouble.BLOCK);
            flow.assertEveryIdIsAcked();
            flow.assertNoneFailedAndNoWorkerRestarted();
        }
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
}
