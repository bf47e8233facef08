package org.apache.storm.guards;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.apache.storm.StormTimer;
import org.junit.jupiter.api.Test;

class ClosedTimerTest {
    /** A worker's timers halt the process when they fail, which cuts its shutdown short, or ends a LocalCluster. */
    @Test
    void closingATimerDuringARecurringTaskIsNoFailure() throws InterruptedException {
        List<Throwable> failures = new CopyOnWriteArrayList<>();
        CountDownLatch running = new CountDownLatch(1);
        StormTimer timer = new StormTimer("test", (thread, failure) -> failures.add(failure));
        timer.scheduleRecurringMs(0, 1, () -> {
            running.countDown();
            while (!Thread.currentThread().isInterrupted()) {
                LockSupport.park();
            }
        });
        running.await();
        timer.close();
        assertThat(failures).isEmpty();
    }
}
