package org.apache.storm.jitter.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.StringWriter;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.appender.WriterAppender;
import org.junit.jupiter.api.Test;

class LoopThreadTest {
    @Test
    void aFailureIsLoggedOnceAndTheLoopGoesOnUntilItIsStopped() throws InterruptedException {
        StringWriter log = new StringWriter();
        Appender appender = WriterAppender.createAppender(null, null, log, "test", false, true);
        appender.start();
        Logger logger = (Logger) LogManager.getLogger(JitterControl.class);
        logger.addAppender(appender);

        AtomicInteger steps = new AtomicInteger();
        AtomicInteger fallbacks = new AtomicInteger();
        AtomicReference<Thread> thread = new AtomicReference<>();
        LoopThread loop = new LoopThread(
                "control",
                now -> {
                    thread.set(Thread.currentThread());
                    if (steps.incrementAndGet() <= 3) {
                        throw new NoClassDefFoundError("a library is missing");
                    }
                    return now + 3600 * SimCluster.SECOND;
                },
                fallbacks::incrementAndGet);
        loop.start();
        await().forever().until(() -> {
            loop.wake();
            return steps.get() > 3;
        });
        loop.stop();
        thread.get().join();
        logger.removeAppender(appender);

        assertThat(fallbacks).hasValue(3);
        assertThat(thread.get().isDaemon()).isTrue();
        assertThat(log.toString()).containsOnlyOnce("control failed").contains("a library is missing");
    }
}
