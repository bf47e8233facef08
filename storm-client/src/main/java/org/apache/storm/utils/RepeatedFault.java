package org.apache.storm.utils;

import java.net.SocketAddress;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.storm.shade.com.google.common.base.Throwables;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** A fault that others can cause at any rate. Logs the first at once, and then at most one in ten seconds. */
public final class RepeatedFault {
    private static final long QUIET_NANOS = 10_000_000_000L;

    private final Logger log;
    private final LongSupplier nanoClock;
    private long count;
    private long loggedAt;

    public RepeatedFault(Logger log) {
        this(log, System::nanoTime);
    }

    RepeatedFault(Logger log, LongSupplier nanoClock) {
        this.log = log;
        this.nanoClock = nanoClock;
    }

    public synchronized void occurred(Supplier<String> message, @Nullable Throwable cause) {
        long now = nanoClock.getAsLong();
        if (count++ == 0 || now - loggedAt >= QUIET_NANOS) {
            loggedAt = now;
            log.warn("{} Occurrences so far: {}.", message.get(), count, cause);
        }
    }

    /** One line, with the innermost cause: strangers' bytes do not deserve a stack trace. */
    public void closedConnection(SocketAddress peer, Throwable cause) {
        occurred(() -> "Closed the connection with " + peer + " (" + Throwables.getRootCause(cause) + ").", null);
    }

    public synchronized long count() {
        return count;
    }
}
