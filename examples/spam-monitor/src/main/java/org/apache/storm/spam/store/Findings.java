package org.apache.storm.spam.store;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.storm.spam.text.Rejection;
import org.apache.storm.spam.text.Span;
import org.hibernate.StatelessSession;

/**
 * Stores what was found in a block, in one transaction that may be repeated at will. When two writers hold the same
 * block at once, the primary key fails one of them, and its replay finds nothing left to do.
 */
public final class Findings {
    private static final String IN_SPAN = " WHERE file_id = ?1 AND line_number BETWEEN ?2 AND ?3";

    private Findings() {}

    /** Returns the matches that were not stored before. */
    public static List<RubbishUsers> store(
            Database database, Span span, List<RubbishUsers> matches, List<Rejection> rejections) {
        if (matches.isEmpty() && rejections.isEmpty() && !span.again()) {
            return List.of();
        }
        List<RejectedLine> rejected =
                rejections.stream().map(line -> new RejectedLine(span, line)).toList();
        return database.transact(session -> {
            insertMissing(session, RejectedLine.TABLE, span, rejected);
            return insertMissing(session, RubbishUsers.TABLE, span, matches);
        });
    }

    private static <T extends StoredLine> List<T> insertMissing(
            StatelessSession session, String table, Span span, List<T> rows) {
        if (span.again()) {
            // Half a line may have been stored, and the whole line now takes its place.
            session.createNativeMutationQuery("DELETE FROM " + table + IN_SPAN + " AND unterminated")
                    .setParameter(1, span.fileId())
                    .setParameter(2, span.firstLine())
                    .setParameter(3, span.lastLine())
                    .executeUpdate();
        }
        if (rows.isEmpty()) {
            return rows;
        }
        Set<Long> stored =
                new HashSet<>(session.createNativeQuery("SELECT line_number FROM " + table + IN_SPAN, Long.class)
                        .setParameter(1, span.fileId())
                        .setParameter(2, span.firstLine())
                        .setParameter(3, span.lastLine())
                        .list());
        List<T> missing =
                rows.stream().filter(row -> !stored.contains(row.id.number())).toList();
        session.insertMultiple(missing);
        return missing;
    }
}
