package org.apache.storm.jitter.measure;

import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.apache.storm.tuple.AddressedTuple;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.TupleImpl;
import org.jspecify.annotations.Nullable;

/**
 * Measures the tasks of one bolt executor from inside its receive loop, with no lock and no allocation. Every tuple
 * is counted, and the ones that the {@link ArrivalStamper} sampled are timed.
 *
 * <p>A call whose emits are held up by backpressure lasts until they are delivered: the executor takes no tuple
 * before then, so to a sender that wait is service time.
 *
 * <p>{@link #answered} runs on any thread. The other public methods belong to the executor's.
 */
public final class ExecutorMeter {
    static final long UNTIMED = 0;

    final int firstTask;
    final TaskMeter[] tasks;
    final Progress progress;
    final ArrivalStamper stamper;

    private final LongSupplier clock;
    private final BooleanSupplier emitsDelivered;
    private final boolean holdsAcks;

    /** Null until the bolts are prepared. */
    private volatile @Nullable Thread executorThread;

    private volatile long callStart = UNTIMED;
    private @Nullable TaskMeter timedTask;
    private long timedArrival;

    /**
     * Creates the meter for an executor's consecutive task ids.
     *
     * @param emitsDelivered whether the executor has no emits waiting for room
     * @param holdsAcks whether the bolt delays its acks on purpose, as a window does
     * @param stamper the one on the executor's receive queue
     */
    public ExecutorMeter(
            List<Integer> taskIds,
            double gain,
            BooleanSupplier emitsDelivered,
            boolean holdsAcks,
            ArrivalStamper stamper) {
        this.firstTask = taskIds.get(0);
        this.tasks =
                Stream.generate(() -> new TaskMeter(gain)).limit(taskIds.size()).toArray(TaskMeter[]::new);
        this.progress = new Progress(tasks.length);
        this.stamper = stamper;
        this.clock = stamper.clock;
        this.emitsDelivered = emitsDelivered;
        this.holdsAcks = holdsAcks;
    }

    /** The bolts are prepared, and the calling thread is about to enter the receive loop. */
    public void ready() {
        executorThread = Thread.currentThread();
    }

    /** A tuple has been taken from the queue. */
    public void begin(AddressedTuple event) {
        progress.step();
        // Ticks and flushes are broadcast. They hold the queue, but are nobody's service time.
        if (event.dest != AddressedTuple.BROADCAST_DEST) {
            int index = event.dest - firstTask;
            progress.received(index);
            TupleImpl tuple = (TupleImpl) event.tuple;
            if (tuple.meterNanos != UNTIMED || stamper.samplesAll()) {
                startTiming(tasks[index], tuple);
            }
        }
    }

    /** The bolt has returned. */
    public void end() {
        if (timedTask == null) {
            progress.step();
        } else if (emitsDelivered.getAsBoolean()) {
            resume();
        }
    }

    /** No emit is waiting, so the executor is free to take a tuple. */
    public void resume() {
        TaskMeter task = timedTask;
        if (task != null) {
            long now = clock.getAsLong();
            task.service().add(callStart, now);
            if (timedArrival != UNTIMED) {
                task.jitter().add(Math.max(0, now - timedArrival));
            }
            timedTask = null;
            callStart = UNTIMED;
            progress.step();
        }
    }

    /** A task has acked or failed a tuple. */
    public void answered(int taskId, Tuple input, boolean failed) {
        if (input instanceof TupleImpl tuple && tuple.meterNanos != UNTIMED) {
            // A late ack on the executor's own thread ends a batch or a checkpoint. Judging by those would starve a
            // task: the less it gets, the longer its batch takes to fill.
            boolean fromOutside = !holdsAcks && !Thread.currentThread().equals(executorThread);
            tasks[taskId - firstTask].outcomes().record(failed, fromOutside ? clock.getAsLong() - tuple.meterNanos : 0);
        }
    }

    boolean isReady() {
        return executorThread != null;
    }

    /** When the call that is under way began, or {@link #UNTIMED}. */
    long callStart() {
        return callStart;
    }

    private void startTiming(TaskMeter task, TupleImpl tuple) {
        if (isCoordination(tuple.getSourceStreamId())) {
            tuple.meterNanos = UNTIMED;
            return;
        }
        long now = clock.getAsLong();
        timedTask = task;
        timedArrival = tuple.meterNanos;
        tuple.meterNanos = now;
        callStart = now;
        task.outcomes().expect(now);
    }

    /** Checkpoints, Trident's batch signals and the punctuation of the Streams API. */
    private static boolean isCoordination(String stream) {
        return stream.startsWith("$") || stream.endsWith("__punctuation");
    }
}
