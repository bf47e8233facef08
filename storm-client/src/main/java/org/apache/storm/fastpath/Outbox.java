package org.apache.storm.fastpath;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.generated.NodeInfo;
import org.apache.storm.messaging.IConnection;
import org.apache.storm.messaging.TaskMessage;
import org.apache.storm.utils.TransferDrainer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sorts a worker's outgoing messages by peer, in order. Its cost grows with the messages of one flush, where stock's
 * grows with all the tasks that were ever sent to. For the transfer thread.
 */
public final class Outbox extends TransferDrainer {
    private static final Logger LOG = LoggerFactory.getLogger(Outbox.class);

    private final List<TaskMessage> messages = new ArrayList<>();
    private final List<Lane> filled = new ArrayList<>();
    private final Map<Integer, Lane> byTask = new HashMap<>();
    private final Map<NodeInfo, Lane> byPeer = new HashMap<>();
    private Object followedPlacement = Map.of();

    @Override
    public void add(TaskMessage message) {
        messages.add(message);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A placement is replaced, never changed.
    public void send(Map<Integer, NodeInfo> placement, Map<NodeInfo, IConnection> connections) {
        if (followedPlacement != placement) {
            followedPlacement = placement;
            byTask.clear();
            byPeer.clear();
            placement.forEach((task, peer) -> byTask.put(task, byPeer.computeIfAbsent(peer, Lane::new)));
        }
        int homeless = 0;
        for (TaskMessage message : messages) {
            Lane lane = byTask.get(message.task());
            if (lane == null) {
                homeless++;
            } else if (lane.messages.add(message) && lane.messages.size() == 1) {
                filled.add(lane);
            }
        }
        if (homeless > 0) {
            LOG.warn("Dropping {} messages for tasks that no worker is assigned", homeless);
        }
        for (Lane lane : filled) {
            IConnection connection = connections.get(lane.peer);
            if (connection == null) {
                LOG.warn("Dropping {} messages for {}, which has no connection", lane.messages.size(), lane.peer);
            } else {
                connection.send(lane.messages.iterator());
            }
        }
    }

    @Override
    public void clear() {
        filled.forEach(lane -> lane.messages.clear());
        filled.clear();
        messages.clear();
    }

    private static final class Lane {
        final NodeInfo peer;
        final List<TaskMessage> messages = new ArrayList<>();

        Lane(NodeInfo peer) {
            this.peer = peer;
        }
    }
}
