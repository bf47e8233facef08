package org.apache.storm.jitter.measure;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import org.apache.storm.tuple.AddressedTuple;

/** An executor of tasks 5 and 6, which a test moves step by step in virtual time. */
final class MeteredExecutor {
    static final long MS = 1_000_000;
    static final int TASK = 5;

    final ExecutorMeter meter;
    long now = -7_000_000_000_001L;
    long clockReads;
    boolean emitsDelivered = true;

    private final Queue<AddressedTuple> queue = new ArrayDeque<>();
    private final ArrivalStamper stamper;
    private final ExecutorWatcher watcher;

    MeteredExecutor() {
        this(false);
    }

    MeteredExecutor(boolean holdsAcks) {
        stamper = new ArrivalStamper(this::readClock, new SplittableRandom(1)::nextInt);
        meter = new ExecutorMeter(List.of(TASK, TASK + 1), 1.0 / 16, () -> emitsDelivered, holdsAcks, stamper);
        watcher = new ExecutorWatcher(meter, queue::size, now);
        meter.ready();
    }

    void enqueue() {
        enqueue(Tuples.to(TASK));
    }

    void enqueue(AddressedTuple tuple) {
        stamper.stamp(tuple);
        queue.add(tuple);
    }

    AddressedTuple begin() {
        AddressedTuple tuple = queue.remove();
        meter.begin(tuple);
        return tuple;
    }

    AddressedTuple serve(long nanos) {
        AddressedTuple tuple = begin();
        now += nanos;
        meter.end();
        return tuple;
    }

    /** Tuples that each find the queue empty. */
    void serveEach(int tuples, long nanos) {
        for (int i = 0; i < tuples; i++) {
            enqueue();
            serve(nanos);
            now += nanos;
        }
    }

    TaskEstimate look() {
        return lookAtAll().get(0);
    }

    List<TaskEstimate> lookAtAll() {
        List<TaskEstimate> tasks = new ArrayList<>();
        watcher.look(now, tasks);
        return tasks;
    }

    private long readClock() {
        clockReads++;
        return now;
    }
}
