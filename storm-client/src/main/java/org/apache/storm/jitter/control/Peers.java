package org.apache.storm.jitter.control;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import org.apache.storm.generated.NodeInfo;
import org.apache.storm.jitter.report.Sighting;
import org.apache.storm.messaging.IConnection;

/**
 * Follows the assignment: which other worker hosts which target. Figures belong to a worker and not to a task, so a
 * task that moves leaves its past behind. For the control thread, but for {@link #all} and
 * {@link #oldestReportNanos}.
 */
final class Peers {
    private final WorkerLinks links;
    private final LongSupplier clock;
    private final Runnable onNews;
    private final Map<Integer, Peer> byTask = new HashMap<>();
    private volatile Map<NodeInfo, Peer> bySlot = Map.of();
    private volatile long oldestReportNanos;
    private Object followedPlacement = Map.of();
    private Object followedConnections = Map.of();
    private Object followedTargets = Set.of();

    Peers(WorkerLinks links, LongSupplier clock, Runnable onNews) {
        this.links = links;
        this.clock = clock;
        this.onNews = onNews;
    }

    @SuppressWarnings("ReferenceEquality") // What is followed is replaced, never changed.
    void absorb(Set<Integer> targets, long now, long pausedNanos) {
        Map<Integer, NodeInfo> placement = links.placement().get();
        Map<NodeInfo, IConnection> connections = links.connections().get();
        if (followedPlacement != placement || followedConnections != connections || followedTargets != targets) {
            follow(targets, placement, connections);
        }
        long oldest = 0;
        for (Peer peer : bySlot.values()) {
            peer.absorb(now, pausedNanos);
            oldest = Math.max(oldest, peer.reportAgeNanos(now));
        }
        oldestReportNanos = oldest;
    }

    /** As of the control thread's last turn. */
    long oldestReportNanos() {
        return oldestReportNanos;
    }

    Sighting sight(int task, long now) {
        Peer peer = byTask.get(task);
        return peer == null ? Sighting.Blank.DOWN : peer.sight(task, now);
    }

    Collection<Peer> all() {
        return bySlot.values();
    }

    void close() {
        all().forEach(Peer::close);
    }

    private void follow(
            Set<Integer> targets, Map<Integer, NodeInfo> placement, Map<NodeInfo, IConnection> connections) {
        Map<NodeInfo, Peer> gone = new HashMap<>(bySlot);
        Map<NodeInfo, Peer> next = new HashMap<>();
        byTask.clear();
        for (Integer task : targets) {
            NodeInfo slot = placement.get(task);
            IConnection connection = slot == null ? null : connections.get(slot);
            if (slot != null && connection != null) {
                byTask.put(task, next.computeIfAbsent(slot, key -> {
                    Peer old = gone.get(key);
                    return old != null && old.connection.equals(connection)
                            ? gone.remove(key)
                            : new Peer(key, connection, clock, onNews);
                }));
            }
        }
        gone.values().forEach(Peer::close);
        bySlot = next;
        followedPlacement = placement;
        followedConnections = connections;
        followedTargets = targets;
    }
}
