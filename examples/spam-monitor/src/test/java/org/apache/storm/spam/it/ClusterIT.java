package org.apache.storm.spam.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.apache.storm.spam.it.Programs.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.storm.Config;
import org.apache.storm.cli.LoopbackSettings;
import org.apache.storm.generated.TopologyInfo;
import org.apache.storm.spam.store.Database;
import org.apache.storm.spam.store.DatabaseSettings;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Everything that can go wrong does, one thing after the other, in the middle of the same two files. */
class ClusterIT {
    private static final String PASSWORD = System.getenv(DatabaseSettings.PASSWORD_VARIABLE);
    private static final int LINES = 60_000;
    private static final int EVERY = 10;
    private static final int MATCHES = 2 * LINES / EVERY;
    private static final long OUTAGE_MILLIS = 30_000;
    private static final String NUMBERS = "home_city=0593&user_id=007&msisdn=+86138";
    private static final Map<String, Object> QUICK = Map.of(
            Config.WORKER_CHILDOPTS, String.join(" ", LoopbackSettings.LIGHT_JVM) + " -Xmx128m",
            Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS, 3,
            Config.TASK_REFRESH_POLL_SECS, 1);

    @TempDir
    Path folder;

    private Path input;
    private MariaDb db;
    private Cluster cluster;

    @Test
    void storesEveryMatchOnceWhateverFails() throws Exception {
        input = folder.resolve("input");
        try (MariaDb startedDb = new MariaDb(folder.resolve("db"), PASSWORD);
                Cluster started = new Cluster(QUICK)) {
            db = startedDb;
            cluster = started;
            try {
                submitAndDeliver();
                killAWorker();
                addASupervisorAndRebalance();
                takeTheDatabaseAway();
                finish();
            } finally {
                keepLogs();
            }
        }
    }

    private void submitAndDeliver() throws Exception {
        for (String province : List.of("591", "592")) {
            Inputs.write(input.resolve(province).resolve(".upload"), LINES, EVERY);
        }
        assertThat(cluster.submit(input, MariaDb.url(db.port), "--batch-lines=50"))
                .doesNotContain(PASSWORD);
        db.awaitReaders(2);
        // At this pace the files last for minutes, and some tuples time out.
        db.query("CREATE TRIGGER slow BEFORE INSERT ON RubbishUsers FOR EACH ROW SET @slept = SLEEP(0.05)");
        for (String province : List.of("591", "592")) {
            Files.move(input.resolve(province + "/.upload"), input.resolve(province + "/big"));
        }
        awaitMoreRowsMidFile();
        assertThat(db.number("SELECT MAX(seen_bytes - done_bytes) FROM SpamFiles"))
                .as("bytes read ahead of a slow database")
                .isLessThan(Files.size(input.resolve("591/big")) / 3);
    }

    private void killAWorker() throws Exception {
        int port = info().get_executors().stream()
                .filter(executor -> executor.get_component_id().equals("reader-591"))
                .findAny()
                .orElseThrow()
                .get_port();
        ProcessHandle victim = cluster.workers().stream()
                .filter(worker -> worker.info().commandLine().orElseThrow().contains("-Dworker.port=" + port))
                .findAny()
                .orElseThrow();
        victim.destroyForcibly();
        await("the worker to die", () -> !cluster.workers().contains(victim));
        awaitMoreRowsMidFile();
    }

    private void addASupervisorAndRebalance() throws Exception {
        cluster.addSupervisor();
        List<ProcessHandle> before = cluster.workers();
        cluster.storm("rebalance", Cluster.TOPOLOGY, "-w", "0", "-n", "3", "-e", "writer=4", "-e", "analyzer=3");
        await("three new workers", () -> {
            List<ProcessHandle> workers = cluster.workers();
            return workers.size() == 3 && workers.stream().noneMatch(before::contains);
        });
        assertThat(info().get_executors())
                .filteredOn(executor -> executor.get_component_id().equals("writer"))
                .hasSize(4);
        awaitMoreRowsMidFile();
    }

    private void takeTheDatabaseAway() throws Exception {
        List<ProcessHandle> workers = cluster.workers();
        db.kill();
        long back = System.currentTimeMillis() + OUTAGE_MILLIS;
        Files.move(input.resolve("591/big"), input.resolve("591/renamed"));
        Files.writeString(input.resolve("592/growing"), "junk\r\n" + NUMBERS + "&sms_content=Bad, and hal");
        await("the error", () -> cluster.storm("get-errors", Cluster.TOPOLOGY).contains("cannot use the database"));
        Thread.sleep(Math.max(0, back - System.currentTimeMillis()));
        db.start();
        assertThat(db.rows()).isLessThan(MATCHES);
        assertThat(cluster.workers()).as("workers that lived through it").hasSameElementsAs(workers);
    }

    private void finish() throws Exception {
        db.query("DROP TRIGGER slow");
        Path growing = input.resolve("592/growing");
        long big = Files.size(input.resolve("591/renamed")) + Files.size(input.resolve("592/big"));
        await("every line", () -> db.doneBytes() == big + Files.size(growing));
        assertThat(db.rows()).isEqualTo(MATCHES + 1);

        Files.writeString(growing, "f\n", APPEND);
        Path replacement = Files.writeString(input.resolve("592/.upload"), NUMBERS + "&sms_content=bad too\n");
        long rest = Files.size(growing) + Files.size(replacement);
        Files.move(replacement, input.resolve("592/big"), StandardCopyOption.ATOMIC_MOVE);
        await("the changes", () -> db.doneBytes() == big + rest);

        assertThat(db.rows()).isEqualTo(MATCHES + 2);
        assertThat(db.number("SELECT COUNT(DISTINCT folder, line_number) FROM RubbishUsers WHERE line_number % " + EVERY
                        + " = 0 AND sms_content = 'Pay the Racketeer 发票 🎂 &a=1'"))
                .isEqualTo(MATCHES);
        assertThat(db.query("SELECT CONCAT_WS(' ', home_city, msisdn, sms_content) FROM RubbishUsers"
                        + " WHERE user_id = '007'"))
                .containsExactlyInAnyOrder("0593 +86138 Bad, and half", "0593 +86138 bad too");
        assertThat(db.query("SELECT CONCAT_WS(' ', file_name, line_number, reason, line_text) FROM RejectedLines"))
                .containsExactly("growing 1 home_city is missing junk");
        thePasswordIsNowhere();
        aPasswordFileIsReadForEachAttempt();
    }

    private void thePasswordIsNowhere() throws Exception {
        String id = info().get_id();
        assertThat(Cluster.<String>ask(nimbus -> nimbus.getTopologyConf(id))).doesNotContain(PASSWORD);
        assertThat(info().toString()).doesNotContain(PASSWORD);
        assertThat(new String(Utils.thriftSerialize(Cluster.ask(nimbus -> nimbus.getTopology(id))), ISO_8859_1))
                .contains(MariaDb.url(db.port))
                .doesNotContain(PASSWORD);
        StringBuilder logs = new StringBuilder();
        for (File file : logFiles()) {
            logs.append(Files.readString(file.toPath(), ISO_8859_1));
        }
        assertThat(logs.indexOf("Detected home_city=0593 user_id=007")).isNotNegative();
        assertThat(logs.indexOf(PASSWORD)).isNegative();
    }

    private void aPasswordFileIsReadForEachAttempt() throws IOException {
        Path file = folder.resolve("password");
        String url = MariaDb.url(db.port).replace("mariadb", "mysql");
        try (Database database = new Database(new DatabaseSettings(url, "spam", file.toString()))) {
            assertThatThrownBy(database::open).hasMessageContaining("cannot read the password: " + file);
            Files.writeString(file, "mistaken");
            assertThatThrownBy(database::open)
                    .hasMessageContaining("Access denied")
                    .hasMessageNotContaining("mistaken");
            Files.writeString(file, "\uFEFF" + PASSWORD + "\r\n");
            database.open();
        }
    }

    /** Of both provinces, so both readers and some writer are at work. */
    private void awaitMoreRowsMidFile() throws Exception {
        String last = "SELECT COALESCE(MAX(done_bytes), 0) FROM SpamFiles WHERE folder = ";
        long first = db.number(last + "'591'");
        long second = db.number(last + "'592'");
        await("progress", () -> db.number(last + "'591'") > first && db.number(last + "'592'") > second);
        assertThat(db.rows()).isBetween(1L, MATCHES / 2L);
    }

    private static TopologyInfo info() throws Exception {
        return Cluster.ask(nimbus -> nimbus.getTopologyInfoByName(Cluster.TOPOLOGY));
    }

    private Collection<File> logFiles() {
        return FileUtils.listFiles(cluster.folder().toFile(), new String[] {"log", "out", "err", "yaml"}, true);
    }

    private void keepLogs() throws IOException {
        Path kept = Path.of("target/cluster-logs");
        FileUtils.deleteDirectory(kept.toFile());
        for (File file : logFiles()) {
            FileUtils.copyFile(
                    file,
                    kept.resolve(cluster.folder().relativize(file.toPath())).toFile());
        }
    }
}
