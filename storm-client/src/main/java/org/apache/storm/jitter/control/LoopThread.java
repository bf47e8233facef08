package org.apache.storm.jitter.control;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongUnaryOperator;

/**
 * A daemon thread that repeats one step and outlives its failures. Storm's timers will not do: they follow simulated
 * time, and an exception on one ends the worker.
 */
final class LoopThread {
    private static final long PAUSE_AFTER_FAILURE_NANOS = 1_000_000_000;

    /** A step that is blocked for longer is left behind, so that it cannot hold up the worker's shutdown. */
    private static final long STOP_WAIT_SECONDS = 1;

    private final Thread thread;

    /** Beside the interrupt, which a library that is blocked in a step may swallow. */
    private volatile boolean stopped;

    /**
     * Creates the thread, unstarted.
     *
     * @param step takes the time, and returns the time of its next call
     * @param onFailure runs when a step has thrown
     */
    LoopThread(String name, LongUnaryOperator step, Runnable onFailure) {
        FailureLog failures = new FailureLog(name + " failed, and tries again in a second.");
        thread = new Thread(
                () -> {
                    while (!stopped) {
                        long now = System.nanoTime();
                        long next = now + PAUSE_AFTER_FAILURE_NANOS;
                        try {
                            next = step.applyAsLong(now);
                        } catch (RuntimeException | Error e) {
                            failures.log(e, now);
                            onFailure.run();
                        }
                        LockSupport.parkNanos(next - System.nanoTime());
                    }
                },
                name);
        thread.setDaemon(true);
    }

    void start() {
        thread.start();
    }

    void wake() {
        LockSupport.unpark(thread);
    }

    void stop() throws InterruptedException {
        stopped = true;
        thread.interrupt();
        TimeUnit.SECONDS.timedJoin(thread, STOP_WAIT_SECONDS);
    }
}
