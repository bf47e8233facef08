package org.apache.storm.jitter.control;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.jitter.report.BeatPacer;
import org.apache.storm.jitter.report.HeartbeatEntry;

/**
 * Reads the heartbeats of the peers that the fast lane does not cover. It polls, because a watch on a heartbeat ends
 * the worker, and it has a thread of its own, because a read blocks for as long as ZooKeeper is away.
 */
final class HeartbeatReader {
    /** A stock worker, or a store that refuses, is asked again only after this many rounds. */
    private static final int RESTING_ROUNDS = 20;

    /** A new worker's first heartbeats have no report yet. */
    private static final int PATIENT_ROUNDS = 10;

    private final WorkerLinks links;
    private final Peers peers;
    private final FailureLog failures = new FailureLog("Cannot read another worker's heartbeat.");
    private final Map<Peer, Integer> misses = new HashMap<>();

    HeartbeatReader(WorkerLinks links, Peers peers) {
        this.links = links;
        this.peers = peers;
    }

    /** Reads one round, and returns when the next is due: twice for each beat, so that none is missed. */
    long poll(long now) {
        misses.keySet().removeIf(peer -> !peer.needsHeartbeat());
        for (Peer peer : peers.all()) {
            if (peer.needsHeartbeat()) {
                int missed = misses.merge(peer, 1, Integer::sum);
                if ((missed <= PATIENT_ROUNDS || missed % RESTING_ROUNDS == 0) && read(peer, now)) {
                    misses.remove(peer);
                }
            }
        }
        return now + BeatPacer.gapNanos(links.workers()) / 2;
    }

    private boolean read(Peer peer, long now) {
        try {
            Optional<byte[]> report =
                    Optional.ofNullable(links.heartbeats().apply(peer.slot)).flatMap(HeartbeatEntry::get);
            report.ifPresent(peer::offerBeat);
            return report.isPresent();
        } catch (RuntimeException e) {
            if (!Thread.currentThread().isInterrupted()) {
                failures.log(e, now);
            }
            return false;
        }
    }
}
