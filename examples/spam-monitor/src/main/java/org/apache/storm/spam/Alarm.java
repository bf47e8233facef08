package org.apache.storm.spam;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.Set;
import org.apache.storm.spam.text.Printable;
import org.apache.storm.task.IErrorReporter;

/** Reports trouble to the worker's log and to {@code storm get-errors}, and the same trouble once a minute. */
final class Alarm {
    private static final Duration REPEAT = Duration.ofMinutes(1);

    private final IErrorReporter reporter;
    private final InstantSource clock;
    private final Set<String> reported = new HashSet<>();
    private Instant forgetAt = Instant.MIN;

    Alarm(IErrorReporter reporter, InstantSource clock) {
        this.reporter = reporter;
        this.clock = clock;
    }

    void raise(String message) {
        if (clock.instant().isAfter(forgetAt)) {
            reported.clear();
            forgetAt = clock.instant().plus(REPEAT);
        }
        if (reported.add(message)) {
            reporter.reportError(new Trouble(Printable.of(message)));
        }
    }

    /** The message says it all, so it has no stack trace. */
    private static final class Trouble extends Exception {
        private static final long serialVersionUID = 1L;

        Trouble(String message) {
            super(message, null, false, false);
        }
    }
}
