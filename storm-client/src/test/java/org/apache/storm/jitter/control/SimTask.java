package org.apache.storm.jitter.control;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.apache.storm.jitter.JitterSettings;
import org.apache.storm.jitter.measure.ArrivalStamper;
import org.apache.storm.jitter.measure.ExecutorMeter;
import org.apache.storm.jitter.measure.ExecutorWatcher;
import org.apache.storm.jitter.measure.Tuples;
import org.apache.storm.tuple.AddressedTuple;

/** A simulated executor of one task, measured by the real meter. */
final class SimTask {
    final int id;
    final SimWorker worker;
    final ExecutorWatcher watcher;

    private final SimCluster cluster;
    private final ArrivalStamper stamper;
    private final ExecutorMeter meter;
    private final Queue<Job> queue = new ArrayDeque<>();
    private boolean running;
    private boolean blocked;

    SimTask(int id, SimWorker worker, SimCluster cluster) {
        this.id = id;
        this.worker = worker;
        this.cluster = cluster;
        stamper = new ArrivalStamper(worker::clock, cluster.random::nextInt);
        meter = new ExecutorMeter(List.of(id), JitterSettings.DEFAULTS.gain(), () -> !blocked, false, stamper);
        watcher = new ExecutorWatcher(meter, queue::size, worker.clock());
        // On another thread, so that the simulation's own can play a bolt's I/O thread.
        CompletableFuture.runAsync(meter::ready).join();
    }

    int backlog() {
        return queue.size();
    }

    void enqueue(long dueAt) {
        AddressedTuple tuple = Tuples.to(id);
        stamper.stamp(tuple);
        queue.add(new Job(tuple, dueAt));
        if (!running) {
            running = true;
            worker.after(cluster.pollDelay(), this::take);
        }
    }

    private void take() {
        Job job = queue.poll();
        running = job != null;
        if (job == null) {
            return;
        }
        SimCluster.Call call = cluster.work.call(id, cluster.time.now(), cluster.random);
        meter.begin(job.tuple);
        if (call.ackAfterNanos() == 0) {
            meter.answered(id, job.tuple.tuple, call.fails());
        } else if (call.ackAfterNanos() > 0) {
            worker.after(call.ackAfterNanos(), () -> meter.answered(id, job.tuple.tuple, call.fails()));
        }
        worker.after(call.nanos(), () -> {
            blocked = call.blockedNanos() > 0;
            meter.end();
            cluster.finished(job.dueAt, Math.max(0, call.ackAfterNanos() - call.nanos()));
            worker.after(call.blockedNanos(), () -> {
                meter.resume();
                take();
            });
        });
    }

    private record Job(AddressedTuple tuple, long dueAt) {}
}
