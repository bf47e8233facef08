package org.apache.storm.spam.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;

/**
 * Brings the tables up to this release's version. The scripts bear repeating, so there is no lock to be left behind
 * and no failed state to repair when a worker is killed halfway.
 */
final class Schema {
    static final int VERSION = 1;

    /** The SQL states that say that a table does not exist. */
    private static final String NO_TABLE = "42S0";

    private Schema() {}

    /** Synchronized, because H2 does not bear two threads creating one table. */
    static synchronized void migrate(DataSource source) throws SQLException {
        try (Connection connection = source.getConnection();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(true);
            int found = version(statement);
            if (found > VERSION) {
                throw new DatabaseException("the database has schema version " + found + ", and this release knows"
                        + " versions up to " + VERSION + ". Use the newer release that wrote it.");
            }
            for (int version = found + 1; version <= VERSION; version++) {
                for (String sql : script(version).strip().split(";\n", -1)) {
                    statement.execute(sql);
                }
            }
        }
    }

    private static int version(Statement statement) throws SQLException {
        try (ResultSet result = statement.executeQuery("SELECT MAX(version) FROM SpamSchema")) {
            return result.next() ? result.getInt(1) : 0;
        } catch (SQLException e) {
            if (String.valueOf(e.getSQLState()).startsWith(NO_TABLE)) {
                return 0;
            }
            throw e;
        }
    }

    private static String script(int version) {
        try (InputStream in = Schema.class.getResourceAsStream("schema-" + version + ".sql")) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
