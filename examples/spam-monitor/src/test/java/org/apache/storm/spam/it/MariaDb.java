package org.apache.storm.spam.it;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Debian's MariaDB on a free loopback port, with its built-in defaults: durable commits, and Latin-1. */
public final class MariaDb implements AutoCloseable {
    public final int port;

    private final Path folder;
    private final String password;
    private volatile Process server;

    public MariaDb(Path folder, String password) throws Exception {
        this.folder = Files.createDirectories(folder);
        this.password = password;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Programs.run(command("mariadb-install-db", "--skip-test-db", "--skip-name-resolve"));
        Files.writeString(folder.resolve("init.sql"), """
                CREATE DATABASE IF NOT EXISTS spam;
                CREATE USER IF NOT EXISTS spam@'127.0.0.1' IDENTIFIED BY '%s';
                GRANT SELECT, INSERT, UPDATE, DELETE, CREATE ON spam.* TO spam@'127.0.0.1';
                CREATE USER IF NOT EXISTS test@'127.0.0.1' IDENTIFIED BY '%<s';
                GRANT ALL ON *.* TO test@'127.0.0.1';
                """.formatted(password));
        start();
        Runtime.getRuntime().addShutdownHook(new Thread(this::kill));
    }

    public static String url(int port) {
        return "jdbc:mariadb://127.0.0.1:" + port + "/spam?sslMode=disable";
    }

    void start() throws Exception {
        Path log = folder.resolve("log");
        server = command(
                        "/usr/sbin/mariadbd",
                        "--bind-address=127.0.0.1",
                        "--port=" + port,
                        "--skip-name-resolve",
                        "--socket=" + folder.resolve("socket"),
                        "--init-file=" + folder.resolve("init.sql"))
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(log.toFile()))
                .start();
        Programs.await("MariaDB", () -> {
            if (!server.isAlive()) {
                throw new IOException(Files.readString(log));
            }
            try {
                return number("SELECT 1") == 1;
            } catch (SQLException e) {
                return false;
            }
        });
    }

    /** The first column, if the statement has a result. */
    public List<String> query(String sql) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection(url(port), "test", password);
                Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                ResultSet rows = statement.getResultSet();
                while (rows.next()) {
                    values.add(rows.getString(1));
                }
            }
        }
        return values;
    }

    public long number(String sql) throws SQLException {
        return Long.parseLong(query(sql).get(0));
    }

    public long rows() throws SQLException {
        return number("SELECT COUNT(*) FROM RubbishUsers");
    }

    public long doneBytes() throws SQLException {
        return number("SELECT COALESCE(SUM(done_bytes), 0) FROM SpamFiles");
    }

    public void awaitReaders(int count) throws Exception {
        Programs.await(
                "the readers",
                () -> !query("SHOW TABLES LIKE 'SpamSchema'").isEmpty()
                        && number("SELECT COUNT(*) FROM SpamFolders") == count);
    }

    void kill() {
        server.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }

    private ProcessBuilder command(String program, String... options) {
        ProcessBuilder builder = Programs.command(
                program,
                "--no-defaults",
                "--datadir=" + folder.resolve("data"),
                "--user=" + System.getProperty("user.name"));
        List<String> words = new ArrayList<>(builder.command());
        words.addAll(List.of(options));
        return builder.command(words);
    }
}
