package org.apache.storm.perf.soak;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import org.apache.storm.generated.RebalanceOptions;
import org.apache.storm.utils.Utils;

/**
 * Deals faults from a shuffled deck, so that a short run has them all too. The seed fixes their order, pauses and
 * sizes. A fault is left out if it has no victim just then, or would take the last leader.
 */
final class Faults {
    /** Each with its number of cards in the deck. */
    enum Kind {
        WORKER_KILLED(2),
        WORKER_FROZEN(4),
        ZOOKEEPER_LEADER_KILLED(1),
        NIMBUS_LEADER_KILLED(1),
        SUPERVISOR_RESTARTED(1),
        REBALANCE(1);

        final int cards;

        Kind(int cards) {
            this.cards = cards;
        }
    }

    final Map<Kind, Integer> done = new EnumMap<>(Kind.class);

    private final Queue<Kind> deck = new ArrayDeque<>();
    private final SoakCluster cluster;
    private final Random random;

    Faults(SoakCluster cluster, long seed) {
        this.cluster = cluster;
        random = new Random(seed);
    }

    /** Pauses for two to five seconds and causes the next fault. Returns it, unless it was left out. */
    Optional<Kind> next(boolean spareNimbus) throws IOException {
        if (deck.isEmpty()) {
            List<Kind> cards = new ArrayList<>();
            for (Kind kind : Kind.values()) {
                cards.addAll(Collections.nCopies(kind.cards, kind));
            }
            Collections.shuffle(cards, random);
            deck.addAll(cards);
        }
        Kind kind = deck.remove();
        Random dice = new Random(random.nextLong());
        Utils.sleepNoSimulation(dice.nextInt(2000, 5000));
        if ((spareNimbus && kind == Kind.NIMBUS_LEADER_KILLED) || !cause(kind, dice)) {
            return Optional.empty();
        }
        done.merge(kind, 1, Integer::sum);
        return Optional.of(kind);
    }

    private boolean cause(Kind kind, Random dice) throws IOException {
        return switch (kind) {
            case WORKER_KILLED ->
                pick(cluster.workers(false), dice)
                        .map(ProcessHandle::destroyForcibly)
                        .orElse(false);
            case WORKER_FROZEN -> freeze(dice);
            case ZOOKEEPER_LEADER_KILLED -> restart(cluster.zooKeeperLeader());
            case NIMBUS_LEADER_KILLED -> restart(nimbusLeader());
            case SUPERVISOR_RESTARTED -> restart(pick(cluster.supervisors.subList(1, 3), dice));
            case REBALANCE -> rebalance(dice.nextInt(3, 5));
        };
    }

    /** One freeze in ten outlasts the worker's ZooKeeper session and its tuples' timeout. */
    private boolean freeze(Random dice) throws IOException {
        int millis = dice.nextInt(10) == 0 ? 12_000 : dice.nextInt(200, 3000);
        Optional<ProcessHandle> worker = pick(cluster.workers(true), dice);
        if (worker.isEmpty() || !signal("STOP", worker.get())) {
            return false;
        }
        Utils.sleepNoSimulation(millis);
        signal("CONT", worker.get());
        return true;
    }

    private Optional<Service> nimbusLeader() {
        return cluster.ask(nimbus -> nimbus.getClusterInfo().get_nimbuses_size() > 1
                        ? nimbus.getLeader().get_host()
                        : null)
                .flatMap(host -> cluster.nimbuses.stream()
                        .filter(each -> each.host.equals(host))
                        .findAny());
    }

    private boolean rebalance(int workers) {
        RebalanceOptions options = new RebalanceOptions();
        options.set_wait_secs(0);
        options.set_num_workers(workers);
        return cluster.ask(nimbus -> {
                    nimbus.rebalance(Soak.TOPOLOGY, options);
                    return true;
                })
                .isPresent();
    }

    private static boolean restart(Optional<Service> victim) throws IOException {
        if (victim.isPresent()) {
            victim.get().restart();
        }
        return victim.isPresent();
    }

    private static boolean signal(String name, ProcessHandle process) throws IOException {
        return process.isAlive()
                && new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                                .start()
                                .onExit()
                                .join()
                                .exitValue()
                        == 0;
    }

    private static <T> Optional<T> pick(List<T> victims, Random dice) {
        return victims.isEmpty() ? Optional.empty() : Optional.of(victims.get(dice.nextInt(victims.size())));
    }
}
