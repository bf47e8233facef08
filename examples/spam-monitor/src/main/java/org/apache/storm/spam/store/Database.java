package org.apache.storm.spam.store;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.Function;
import org.hibernate.SessionFactory;
import org.hibernate.StatelessSession;
import org.hibernate.cfg.AvailableSettings;
import org.hibernate.cfg.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * One thread's way to the database. It connects on first use and again after a failure, so a worker starts and stays
 * up while the database is away. Threads share no connection: a slow one then slows one executor, which the grouping
 * can avoid.
 */
public final class Database implements AutoCloseable {
    private static final int CONNECT_MILLIS = 5_000;

    /** Below Storm's message timeout, so that a writer gives up a dead connection before its tuples are replayed. */
    private static final int ANSWER_MILLIS = 20_000;

    private static final int ROWS_PER_STATEMENT = 1_000;

    private final DatabaseSettings settings;
    private @Nullable HikariDataSource pool;
    private @Nullable SessionFactory sessions;

    public Database(DatabaseSettings settings) {
        this.settings = settings;
    }

    /** Returns after the commit. */
    public <T> T transact(Function<StatelessSession, T> work) {
        try {
            return settings.isEmbedded()
                    ? EmbeddedTurns.transact(connect(), work)
                    : connect().fromStatelessTransaction(work);
        } catch (DatabaseException e) {
            close();
            throw e;
        } catch (SQLException | RuntimeException e) {
            close();
            throw failure(e);
        }
    }

    /** Connects now, and creates the tables. */
    public void open() {
        transact(StatelessSession::isOpen);
    }

    /** Writes an H2 file out and closes it, whoever else is connected. */
    public void shutDownEmbedded() {
        close();
        try (Connection connection = DriverManager.getConnection(settings.url(), settings.user(), settings.password());
                Statement statement = connection.createStatement()) {
            statement.execute("SHUTDOWN");
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        if (sessions != null) {
            sessions.close();
            sessions = null;
        }
        if (pool != null) {
            pool.close();
            pool = null;
        }
    }

    private SessionFactory connect() throws SQLException {
        if (sessions == null) {
            pool = new HikariDataSource(poolSettings());
            Schema.migrate(pool);
            Configuration hibernate = new Configuration()
                    .addAnnotatedClasses(RubbishUsers.class, RejectedLine.class, FileRecord.class)
                    .setProperty(AvailableSettings.JAVA_TIME_USE_DIRECT_JDBC, true)
                    .setProperty(AvailableSettings.XML_MAPPING_ENABLED, false)
                    .setProperty(AvailableSettings.STATEMENT_BATCH_SIZE, ROWS_PER_STATEMENT);
            hibernate.getProperties().put(AvailableSettings.JAKARTA_NON_JTA_DATASOURCE, pool);
            sessions = hibernate.buildSessionFactory();
        }
        return sessions;
    }

    private HikariConfig poolSettings() {
        HikariConfig config = new HikariConfig();
        // MariaDB's driver speaks to MySQL too, but only under its own scheme.
        config.setJdbcUrl(settings.url().replaceFirst("^jdbc:mysql:", "jdbc:mariadb:"));
        config.setUsername(settings.user());
        config.setPassword(settings.password());
        config.setMaximumPoolSize(1);
        config.setAutoCommit(false);
        // Takes no locks on the gaps between rows, where other writers insert.
        config.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
        config.setConnectionTimeout(CONNECT_MILLIS);
        if (!settings.isEmbedded()) {
            config.addDataSourceProperty("connectTimeout", String.valueOf(CONNECT_MILLIS));
            config.addDataSourceProperty("socketTimeout", String.valueOf(ANSWER_MILLIS));
        }
        return config;
    }

    /** In the driver's own words, from under the wrappers of the pool and of Hibernate. */
    private DatabaseException failure(Exception failure) {
        Throwable best = failure;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SQLException) {
                best = cause;
            }
        }
        return new DatabaseException(
                "cannot use the database " + settings.address() + ": " + best.getMessage(), failure);
    }
}
