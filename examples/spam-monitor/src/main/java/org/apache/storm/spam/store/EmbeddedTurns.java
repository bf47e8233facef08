package org.apache.storm.spam.store;

import java.sql.Statement;
import java.util.function.Function;
import org.hibernate.SessionFactory;
import org.hibernate.StatelessSession;

/**
 * Keeps H2's file whole when the process is killed. H2 saves a table, its indexes and the undo log one after another.
 * If a thread writes meanwhile they disagree in the file, and rows are miscounted or stay locked for ever. So
 * transactions take turns, and only the thread whose turn it is saves. A kill loses the latest transactions, and never
 * the rows without the progress that counts them.
 */
final class EmbeddedTurns {
    /** Puts H2's own saving thread to sleep. Without the thread, H2 would save at each commit, which slows a scan. */
    static final String URL_OPTION = "WRITE_DELAY=" + Integer.MAX_VALUE;

    /** A fraction of a second's work, which is what a killed scan repeats. */
    static final int TURNS_PER_SAVE = 64;

    private static long turns;

    private EmbeddedTurns() {}

    static synchronized <T> T transact(SessionFactory sessions, Function<StatelessSession, T> work) {
        T result = sessions.fromStatelessTransaction(work);
        if (++turns % TURNS_PER_SAVE == 0) {
            sessions.inStatelessSession(session -> session.doWork(connection -> {
                try (Statement statement = connection.createStatement()) {
                    statement.execute("CHECKPOINT");
                }
            }));
        }
        return result;
    }
}
