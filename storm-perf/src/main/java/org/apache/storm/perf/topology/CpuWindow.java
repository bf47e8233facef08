package org.apache.storm.perf.topology;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The CPU time that one worker uses while a trial measures: in its control and Netty threads, and in all. */
final class CpuWindow {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private final String names;
    private final CompletableFuture<Used> before;
    private final CompletableFuture<Used> after;

    /** Without {@code control} it counts only Netty's threads: what the tuples themselves cost there. */
    CpuWindow(long startsInNanos, long lastsNanos, boolean control) {
        names = "(" + (control ? "jitter-|" : "") + "Netty-server|client-worker).*";
        before = usedIn(startsInNanos);
        after = usedIn(startsInNanos + lastsNanos);
    }

    /** Uses this much of a core, however long it takes to get it. */
    static void burn(long nanos) {
        long end = THREADS.getCurrentThreadCpuTime() + nanos;
        while (THREADS.getCurrentThreadCpuTime() < end) {
            Thread.onSpinWait();
        }
    }

    void addTo(Tally tally) {
        tally.add(Tally.MESSAGING_CPU, after.join().messaging - before.join().messaging);
        tally.add(Tally.WORKER_CPU, after.join().all - before.join().all);
    }

    private CompletableFuture<Used> usedIn(long nanos) {
        return CompletableFuture.supplyAsync(
                this::usedSoFar, CompletableFuture.delayedExecutor(nanos, TimeUnit.NANOSECONDS));
    }

    private Used usedSoFar() {
        long nanos = 0;
        for (ThreadInfo thread : THREADS.getThreadInfo(THREADS.getAllThreadIds())) {
            if (thread != null && thread.getThreadName().matches(names)) {
                nanos += THREADS.getThreadCpuTime(thread.getThreadId());
            }
        }
        return new Used(
                nanos,
                ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos());
    }

    private record Used(long messaging, long all) {}
}
