package org.apache.storm.jitter.measure;

import java.util.List;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Looks at one executor from the control thread. A stuck task can record nothing, so its stall is seen from here:
 * there is work, and the counters stand still. The watcher only reads the queue's size, and never waits for the
 * executor.
 */
public final class ExecutorWatcher {
    private final ExecutorMeter meter;
    private final IntSupplier queueSize;
    private final Rate[] rates;
    private final long[] lastReceived;

    private long lastLook;
    private long lastSteps;
    private boolean hadWork;
    private long busySince;
    private long lastStallNanos;
    private long lastStallSeen;

    public ExecutorWatcher(ExecutorMeter meter, IntSupplier queueSize, long now) {
        this.meter = meter;
        this.queueSize = queueSize;
        this.rates = Stream.generate(Rate::new).limit(meter.tasks.length).toArray(Rate[]::new);
        this.lastReceived = new long[rates.length];
        this.lastLook = now;
    }

    /** The executor's tasks, in the order of their estimates. */
    public List<Integer> tasks() {
        return IntStream.range(meter.firstTask, meter.firstTask + rates.length)
                .boxed()
                .toList();
    }

    /** Adds the present estimate of each of the executor's tasks to {@code out}. */
    public void look(long now, List<TaskEstimate> out) {
        long elapsed = now - lastLook;
        lastLook = now;
        long steps = meter.progress.steps();
        if (elapsed > 0) {
            meter.stamper.adapt((steps - lastSteps) / 2, elapsed);
        }
        int backlog = Math.max(0, queueSize.getAsInt());
        long busy = busyNanos(now, steps, backlog);

        for (int i = 0; i < rates.length; i++) {
            TaskMeter task = meter.tasks[i];
            long received = meter.progress.receivedBy(i);
            rates[i].add(received - lastReceived[i], elapsed);
            lastReceived[i] = received;

            TaskEstimate.Service service = service(task, now);
            if (busy > service.stallNanos()) {
                lastStallNanos = busy;
                lastStallSeen = now;
            }
            double jitter = task.jitter().nanos();
            if (service.samples() > 0 ? busy > service.usualNanos() : busy > TaskEstimate.MIN_STALL_NANOS) {
                // The tuple in hand is already this much later than the one before it.
                jitter = Math.max(jitter, task.jitter().after((double) (busy - service.meanNanos())));
            }
            TaskEstimate.Queue queue = new TaskEstimate.Queue(
                    meter.isReady(), backlog, busy, lastStallNanos, lastStallNanos == 0 ? 0 : now - lastStallSeen);
            out.add(new TaskEstimate(
                    meter.firstTask + i, received, (float) rates[i].perSecond(), Math.round(jitter), service, queue));
        }
    }

    /** Exact for a timed call. Otherwise it counts from the first look that found the executor as it is now. */
    private long busyNanos(long now, long steps, int backlog) {
        boolean hasWork = meter.isReady() && (steps % 2 == 1 || backlog > 0);
        if (steps != lastSteps || !hadWork) {
            busySince = now;
        }
        lastSteps = steps;
        hadWork = hasWork;
        long callStart = meter.callStart();
        return hasWork ? Math.max(0, now - (callStart == ExecutorMeter.UNTIMED ? busySince : callStart)) : 0;
    }

    private static TaskEstimate.Service service(TaskMeter task, long now) {
        Outcomes outcomes = task.outcomes();
        outcomes.fold(now);
        RecentMean time = task.service().recent();
        double mean = time.mean();
        if (outcomes.delay().mean() > mean) {
            // The work goes on after execute() returns. If the acks stop, it takes at least as long as that silence.
            time = outcomes.delay();
            mean = Math.max(time.mean(), (double) outcomes.unansweredNanos(now));
        }
        return new TaskEstimate.Service(
                Math.round(mean),
                Math.round(time.deviation()),
                (float) time.weight(),
                task.service().ageNanos(now),
                (float) outcomes.failureRatio());
    }
}
