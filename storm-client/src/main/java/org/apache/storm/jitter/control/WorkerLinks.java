package org.apache.storm.jitter.control;

import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.storm.generated.ClusterWorkerHeartbeat;
import org.apache.storm.generated.NodeInfo;
import org.apache.storm.messaging.IConnection;
import org.jspecify.annotations.Nullable;

/**
 * All that the control loop sees of Storm's messaging and cluster state.
 *
 * @param workers how many workers the topology asks for
 * @param server where other workers connect to this one
 * @param placement the slot of each task that this worker sends to; a new map after each change
 * @param connections the connection to each other slot; a new map after each change
 * @param heartbeats reads a slot's heartbeat, and may block
 */
public record WorkerLinks(
        int workers,
        IConnection server,
        Supplier<Map<Integer, NodeInfo>> placement,
        Supplier<Map<NodeInfo, IConnection>> connections,
        Function<NodeInfo, @Nullable ClusterWorkerHeartbeat> heartbeats) {}
