package org.apache.storm.spam.scan;

import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import org.apache.storm.spam.text.Printable;

/** Lists what has been stored since a time. H2 sorts on disk what is too large, so memory stays flat. */
final class Report {
    private static final int REJECTIONS_SHOWN = 20;

    private Report() {}

    /** One line for each user. */
    static void users(Connection connection, LocalDateTime since, PrintWriter out) throws SQLException {
        // GROUP BY would hold every user in memory.
        try (PreparedStatement query = connection.prepareStatement(
                "SELECT home_city, user_id, msisdn FROM RubbishUsers WHERE stored_at >= ? ORDER BY 1, 2, 3")) {
            query.setObject(1, since);
            try (ResultSet rows = query.executeQuery()) {
                boolean more = rows.next();
                while (more) {
                    String user = user(rows);
                    long messages = 0;
                    for (; more && user(rows).equals(user); more = rows.next()) {
                        messages++;
                    }
                    out.println(Printable.of(user) + " messages=" + messages);
                }
            }
        }
    }

    static void rejections(Connection connection, LocalDateTime since, PrintWriter out) throws SQLException {
        try (PreparedStatement query = connection.prepareStatement("SELECT folder, file_name, line_number, reason"
                + " FROM RejectedLines WHERE stored_at >= ? ORDER BY 1, 2, 3 LIMIT " + (REJECTIONS_SHOWN + 1))) {
            query.setObject(1, since);
            try (ResultSet rows = query.executeQuery()) {
                for (int shown = 0; rows.next(); shown++) {
                    String place = rows.getString(1) + "/" + rows.getString(2) + ", line " + rows.getLong(3);
                    out.println(
                            shown < REJECTIONS_SHOWN
                                    ? "Rejected " + Printable.of(place) + ": " + rows.getString(4)
                                    : "More lines were rejected. The table RejectedLines has them all.");
                }
            }
        }
    }

    private static String user(ResultSet row) throws SQLException {
        return "home_city=" + row.getString(1) + " user_id=" + row.getString(2) + " msisdn=" + row.getString(3);
    }
}
