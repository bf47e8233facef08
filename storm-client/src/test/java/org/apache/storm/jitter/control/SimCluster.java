package org.apache.storm.jitter.control;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.apache.storm.generated.ClusterWorkerHeartbeat;
import org.apache.storm.generated.NodeInfo;
import org.apache.storm.jitter.JitterSettings;
import org.apache.storm.jitter.route.Chooser;

/**
 * A seeded cluster in virtual time. Queues, wires and Poisson senders are simulated, with Storm's millisecond polling;
 * the meters, the codec, both lanes' logic and the planner are the product's own.
 */
public final class SimCluster {
    public static final long MS = 1_000_000;
    public static final long SECOND = 1000 * MS;

    final VirtualTime time = new VirtualTime();
    final SplittableRandom random;
    final List<SimWorker> workers = new ArrayList<>();
    final List<SimTask> tasks = new ArrayList<>();
    final Map<Integer, NodeInfo> placement = new HashMap<>();

    Work work;
    long wireNanos = MS / 10;
    long reportDelayNanos;
    boolean storeIsDown;

    /** What becomes of each report on the fast lane; null drops it. */
    UnaryOperator<byte[]> wire = UnaryOperator.identity();

    private final Map<NodeInfo, ClusterWorkerHeartbeat> beats = new HashMap<>();
    private long reportNanos = JitterSettings.DEFAULTS.reportMillis() * MS;
    private boolean roundRobin;
    private boolean started;
    private SimResult result;

    /** Tasks are dealt to the workers in turn. */
    public SimCluster(int workerCount, int taskCount, long seed) {
        this(workerCount, taskCount, task -> task % workerCount, seed);
    }

    SimCluster(int workerCount, int taskCount, IntUnaryOperator workerOf, long seed) {
        random = new SplittableRandom(seed);
        for (int i = 0; i < workerCount; i++) {
            workers.add(new SimWorker(i, this));
        }
        for (SimWorker from : workers) {
            workers.stream().filter(to -> to != from).forEach(to -> from.connections.put(to.slot, new SimLink(to)));
        }
        for (int id = 0; id < taskCount; id++) {
            tasks.add(new SimTask(id, workers.get(workerOf.applyAsInt(id)), this));
            placement.put(id, tasks.get(id).worker.slot);
        }
    }

    public SimCluster work(Work newWork) {
        work = newWork;
        return this;
    }

    public SimCluster reportMillis(int millis) {
        reportNanos = millis * MS;
        return this;
    }

    public SimCluster wireNanos(long nanos) {
        wireNanos = nanos;
        return this;
    }

    /** Call before {@link #senders}. */
    public SimCluster roundRobin(boolean on) {
        roundRobin = on;
        return this;
    }

    /** Deals senders to the workers in turn. Together they send at this rate. */
    public SimCluster senders(int count, double perSecond) {
        for (int i = 0; i < count; i++) {
            SimWorker worker = workers.get(i % workers.size());
            sendForever(worker, grouping(worker), count * 1e9 / perSecond, time.now());
        }
        return this;
    }

    /** Stops a worker, from now, as SIGSTOP does. */
    public void freeze(int worker, long nanos) {
        workers.get(worker).frozenUntil = time.now() + nanos;
    }

    /** Stops a worker once in every period. */
    public SimCluster freezeRegularly(int worker, long nanos, long periodNanos) {
        time.after(periodNanos, () -> {
            freeze(worker, nanos);
            freezeRegularly(worker, nanos, periodNanos);
        });
        return this;
    }

    public SimResult run(double seconds) {
        if (!started) {
            started = true;
            for (SimWorker worker : workers) {
                worker.start(
                        tasks.stream()
                                .filter(task -> task.worker == worker)
                                .map(task -> task.watcher)
                                .toList(),
                        reportNanos);
            }
        }
        result = new SimResult(tasks.size());
        time.advance((long) (seconds * SECOND));
        return result;
    }

    /** A sender that emits this many tuples at once in every period, as Trident does. */
    SimCluster burstySender(int tuples, long periodNanos) {
        burst(workers.get(0), grouping(workers.get(0)), tuples, periodNanos);
        return this;
    }

    long pollDelay() {
        return random.nextLong(MS);
    }

    void finished(long dueAt, long extraNanos) {
        result.finished++;
        result.latencies.add(time.now() - dueAt + extraNanos);
    }

    void frameSent(int bytes) {
        result.frames++;
        result.frameBytes += bytes;
    }

    void store(NodeInfo slot, ClusterWorkerHeartbeat beat) {
        if (!storeIsDown) {
            result.beats++;
            beats.put(slot, beat);
        }
    }

    ClusterWorkerHeartbeat beatOf(NodeInfo slot) {
        if (storeIsDown) {
            throw new IllegalStateException("the heartbeat store is down");
        }
        return beats.get(slot);
    }

    private IntSupplier grouping(SimWorker worker) {
        List<Integer> ids = IntStream.range(0, tasks.size()).boxed().toList();
        if (roundRobin) {
            int[] turn = {random.nextInt(ids.size())};
            return () -> turn[0]++ % ids.size();
        }
        Chooser chooser = new Chooser(worker.routes.to(ids));
        return () -> chooser.choose().get(0);
    }

    private void sendForever(SimWorker worker, IntSupplier grouping, double meanGapNanos, long lastDue) {
        long due = lastDue + (long) (random.nextExponential() * meanGapNanos);
        worker.after(due - time.now(), () -> {
            send(worker, grouping, due);
            sendForever(worker, grouping, meanGapNanos, due);
        });
    }

    private void burst(SimWorker worker, IntSupplier grouping, int tuples, long periodNanos) {
        worker.after(periodNanos, () -> {
            for (int i = 0; i < tuples; i++) {
                send(worker, grouping, time.now());
            }
            burst(worker, grouping, tuples, periodNanos);
        });
    }

    private void send(SimWorker from, IntSupplier grouping, long due) {
        SimTask task = tasks.get(grouping.getAsInt());
        result.sent[task.id]++;
        if (task.worker == from) {
            task.enqueue(due);
        } else if (!task.worker.dead) {
            task.worker.after(pollDelay() + wireNanos, () -> task.enqueue(due));
        }
    }

    /** What a task does with its next tuple. */
    public interface Work {
        Call call(int task, long now, RandomGenerator random);
    }

    /**
     * One call of a bolt.
     *
     * @param ackAfterNanos 0 to answer within the call, above 0 to answer from another thread, below 0 for never
     * @param blockedNanos how long its emits then wait for room
     */
    public record Call(long nanos, boolean fails, long ackAfterNanos, long blockedNanos) {
        public static Call of(double nanos) {
            return new Call((long) nanos, false, 0, 0);
        }
    }
}
