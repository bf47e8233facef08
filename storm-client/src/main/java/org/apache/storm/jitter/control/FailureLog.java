package org.apache.storm.jitter.control;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs one kind of failure at once, and then once a minute however often it repeats. For one thread. */
final class FailureLog {
    private static final Logger LOG = LoggerFactory.getLogger(JitterControl.class);
    private static final long QUIET_NANOS = 60_000_000_000L;

    private final String message;
    private long count;
    private long loggedAt;

    FailureLog(String message) {
        this.message = message;
    }

    void log(Throwable cause, long now) {
        if (count++ == 0 || now - loggedAt >= QUIET_NANOS) {
            loggedAt = now;
            LOG.error("{} Tuples keep flowing. Occurrences so far: {}.", message, count, cause);
        }
    }
}
