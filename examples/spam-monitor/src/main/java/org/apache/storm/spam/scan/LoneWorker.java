package org.apache.storm.spam.scan;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.storm.Config;
import org.apache.storm.cluster.ClusterStateContext;
import org.apache.storm.cluster.ClusterUtils;
import org.apache.storm.cluster.DaemonType;
import org.apache.storm.cluster.IStormClusterState;
import org.apache.storm.daemon.StormCommon;
import org.apache.storm.daemon.worker.Worker;
import org.apache.storm.generated.Assignment;
import org.apache.storm.generated.NodeInfo;
import org.apache.storm.generated.StormBase;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.TopologyStatus;
import org.apache.storm.messaging.local.Context;
import org.apache.storm.testing.InProcessZookeeper;
import org.apache.storm.utils.BindAddress;
import org.apache.storm.utils.ConfigUtils;
import org.apache.storm.utils.Utils;

/**
 * Runs a topology on one real worker, for as long as this process lives. It is what {@code LocalCluster} would start,
 * without the seconds that Nimbus and a supervisor spend polling each other first. Each task gets an executor, and
 * each component must state its number of tasks.
 */
final class LoneWorker {
    private static final String ID = "scan";

    /** Only a name: nothing listens there. */
    private static final int PORT = 1;

    private LoneWorker() {}

    static void start(StormTopology topology, Config settings, Path scratch) throws Exception {
        // Not the user's storm.yaml, which may name a real cluster.
        Map<String, Object> conf = Utils.merge(Utils.readDefaultConfig(), settings);
        BindAddress.useLoopback(conf);
        conf.put(Config.STORM_CLUSTER_MODE, "local");
        conf.put(Config.STORM_LOCAL_DIR, scratch.toString());
        conf.put(Config.STORM_ZOOKEEPER_SERVERS, List.of(BindAddress.loopback(0).getHostString()));
        conf.put(Config.STORM_ZOOKEEPER_PORT, new InProcessZookeeper().getPort());
        conf.put(Config.TOPOLOGY_NAME, ID);
        conf.put(Config.STORM_ID, ID);

        String code = ConfigUtils.supervisorStormDistRoot(conf, ID);
        Files.createDirectories(Path.of(code));
        Files.write(Path.of(ConfigUtils.supervisorStormConfPath(code)), Utils.toCompressedJsonConf(conf));
        Files.write(Path.of(ConfigUtils.supervisorStormCodePath(code)), Utils.serialize(topology));
        assign(topology, conf, code);

        Context messaging = new Context();
        messaging.prepare(conf);
        new Worker(conf, messaging, ID, ID, PORT, PORT, ID, () -> {
                    throw new UnsupportedOperationException("With no supervisor, a worker asks ZooKeeper");
                })
                .start();
    }

    private static void assign(StormTopology topology, Map<String, Object> conf, String code) throws Exception {
        Assignment assignment = new Assignment(code);
        assignment.put_to_node_host(ID, BindAddress.loopback(0).getHostString());
        for (long task : StormCommon.stormTaskInfo(topology, conf).keySet()) {
            assignment.put_to_executor_node_port(List.of(task, task), new NodeInfo(ID, Set.of((long) PORT)));
        }
        IStormClusterState state =
                ClusterUtils.mkStormClusterState(conf, new ClusterStateContext(DaemonType.NIMBUS, conf));
        state.setAssignment(ID, assignment, conf);
        StormBase base = new StormBase(ID, TopologyStatus.ACTIVE, 1);
        base.set_component_debug(Map.of());
        state.activateStorm(ID, base, conf);
    }
}
