package org.apache.storm.security.auth;

import java.security.PrivilegedAction;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import javax.security.auth.Subject;
import org.jspecify.annotations.Nullable;

/**
 * Hands a worker's credentials down to its threads. Storm counts on a new thread keeping the subject of the one that
 * made it, which Java no longer does: tasks would lose their Kerberos ticket, and heartbeats their worker token.
 */
@SuppressWarnings("removal") // Unlike callAs, doAs lets an unchecked exception through as it is.
public final class WorkerSubject {
    private static final InheritableThreadLocal<@Nullable Subject> INHERITED = new InheritableThreadLocal<>();

    private WorkerSubject() {}

    /** Runs {@code start} as {@code subject}, which all threads that descend from it inherit. */
    public static void start(Subject subject, PrivilegedExceptionAction<?> start) throws PrivilegedActionException {
        INHERITED.set(subject);
        try {
            Subject.doAs(subject, start);
        } finally {
            INHERITED.remove();
        }
    }

    /** The subject that this code runs as, or else that of the worker which this thread belongs to. */
    public static @Nullable Subject current() {
        Subject bound = Subject.current();
        return bound == null ? INHERITED.get() : bound;
    }

    /** Makes the worker's subject the one that libraries find, for a thread's whole {@code body}. */
    public static void run(Runnable body) {
        Subject.doAs(current(), (PrivilegedAction<@Nullable Void>) () -> {
            body.run();
            return null;
        });
    }
}
