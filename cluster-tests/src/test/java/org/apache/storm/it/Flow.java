package org.apache.storm.it;

import static org.apache.storm.it.topology.GatedTopology.BOLT;
import static org.apache.storm.it.topology.GatedTopology.TASKS;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.storm.it.topology.GateBolt;
import org.apache.storm.it.topology.GateBolt.Trouble;
import org.apache.storm.it.topology.IdSpout;
import org.apache.storm.it.topology.Ledger;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Watches and steers a gated topology. Every judgement counts tuples; the time limit only ends a test that hangs. */
final class Flow {
    /** Shares are judged over this many consecutive tuples: an even one is 100. */
    static final int WINDOW = 600;

    final Ledger ledger;

    Flow(Path folder) {
        ledger = new Ledger(folder.toString());
    }

    static ConditionFactory eventually() {
        return Awaitility.await().atMost(Duration.ofMinutes(2)).pollInterval(Duration.ofMillis(200));
    }

    /** The whole story: the task has its share, loses it in trouble, and gets it back afterwards. */
    void assertRoutesAround(int task, Trouble trouble) {
        awaitEvenShares();
        ledger.raise(GateBolt.of(BOLT, task, trouble));
        awaitShunned(task);
        ledger.lower(GateBolt.of(BOLT, task, trouble));
        awaitEvenShares();
    }

    void awaitEvenShares() {
        int from = sent();
        eventually().untilAsserted(() -> assertThat(latestShares(from)).allMatch(count -> count > 60 && count < 140));
    }

    /** What is left are probes. */
    void awaitShunned(int task) {
        int from = sent();
        eventually()
                .untilAsserted(() -> assertThat(latestShares(from).get(task)).isLessThan(6));
    }

    int sent() {
        return ledger.read(IdSpout.TARGETS).size();
    }

    int sentTo(int task) {
        return Collections.frequency(ledger.read(IdSpout.TARGETS), (long) task);
    }

    /** A task that is reached over the network. */
    int remoteTask() {
        awaitEvenShares();
        return IntStream.range(0, TASKS)
                .filter(task -> pidOf(task) != last(IdSpout.PID))
                .findFirst()
                .orElseThrow();
    }

    long pidOf(int task) {
        return last(GateBolt.of(BOLT, task, "pid"));
    }

    void awaitMoreAcks() {
        int before = ledger.read(IdSpout.ACKED).size();
        eventually().until(() -> ledger.read(IdSpout.ACKED).size() > before + 5);
    }

    /** Stops the spout, waits until all its ids are acked, and returns them. */
    Set<Long> pause() {
        ledger.raise(IdSpout.STOP);
        eventually().until(() -> ledger.isRaised(IdSpout.STOPPED));
        Set<Long> emitted = new HashSet<>(ledger.read(IdSpout.EMITTED));
        eventually().until(() -> new HashSet<>(ledger.read(IdSpout.ACKED)).equals(emitted));
        return emitted;
    }

    void resume() {
        ledger.lower(IdSpout.STOP);
        awaitMoreAcks();
        ledger.lower(IdSpout.STOPPED);
    }

    long acksSinceTheSpoutStarted() {
        return ledger.read(IdSpout.ACKED).size() - last(IdSpout.ACKED_BEFORE);
    }

    /** Stops the spout, and checks that every id reached a task and was acked. */
    void assertEveryIdIsAcked() {
        Set<Long> emitted = pause();
        Set<Long> seen = new HashSet<>();
        IntStream.range(0, TASKS).forEach(task -> seen.addAll(ledger.read(GateBolt.of(BOLT, task, "seen"))));
        assertThat(seen).isNotEmpty().isEqualTo(emitted);
    }

    void assertNoneFailedAndNoWorkerRestarted() {
        assertThat(ledger.read(IdSpout.FAILED)).isEmpty();
        assertThat(IntStream.range(0, TASKS))
                .allMatch(task -> ledger.read(GateBolt.of(BOLT, task, "pid")).size() == 1);
    }

    private List<Integer> latestShares(int from) {
        List<Long> targets = ledger.read(IdSpout.TARGETS);
        assertThat(targets.size() - from).as("tuples sent").isGreaterThanOrEqualTo(WINDOW);
        List<Long> window = targets.subList(targets.size() - WINDOW, targets.size());
        return IntStream.range(0, TASKS)
                .mapToObj(task -> Collections.frequency(window, (long) task))
                .toList();
    }

    private long last(String name) {
        List<Long> numbers = ledger.read(name);
        return numbers.get(numbers.size() - 1);
    }
}
