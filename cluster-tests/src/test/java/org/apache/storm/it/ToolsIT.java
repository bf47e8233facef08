package org.apache.storm.it;

import static org.apache.storm.it.Flow.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.it.topology.IdSpout;
import org.apache.storm.it.topology.WitnessBolt;
import org.apache.storm.utils.NimbusClient;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Stock's commands, on one running topology. */
class ToolsIT {
    private static final String NAME = "witnessed";
    private static final String FOUND = "finds [local, wanted, needed]";

    @TempDir
    static Path temp;

    private static OnCluster on;
    private static Flow flow;
    private static String submission;

    @BeforeAll
    static void submit() throws IOException {
        on = new OnCluster(Map.of(
                Config.TASK_CREDENTIALS_POLL_SECS, 1,
                Config.EXECUTOR_METRICS_FREQUENCY_SECS, 1,
                Config.TASK_REFRESH_POLL_SECS, 1));
        Path repository = temp.resolve("repository");
        publish(repository, "wanted", "needed", "excluded");
        publish(repository, "needed");
        publish(repository, "excluded");
        flow = new Flow(Files.createDirectory(temp.resolve("ledger")));
        submission = on.storm(
                        List.of("jar", Shell.TEST_JAR, WitnessBolt.class.getName(), NAME, flow.ledger.folder()),
                        List.of("local", "wanted", "needed", "excluded", "-c", "ids.rate=50"),
                        List.of("--jars", jarWith("local", temp.resolve("with space.jar"))),
                        List.of("--artifacts", "test.storm:wanted:1^test.storm:excluded"),
                        List.of("--artifactRepositories", "own^" + repository.toUri()),
                        List.of("--mavenLocalRepositoryDirectory", temp.resolve("downloads")))
                .succeeded();
        flow.awaitMoreAcks();
    }

    @AfterAll
    static void stop() {
        on.close();
    }

    @Test
    void jarsAndArtifactsReachTheClientAndTheWorkersAndGetErrorsShowsIt() throws IOException {
        assertThat(submission).contains("the client " + FOUND);
        assertThat(on.storm("get-errors", NAME).succeeded()).startsWith("{").contains("the worker " + FOUND);
        assertThat(on.storm("get-errors", "other").refused()).contains("\"Failure\"");
    }

    @Test
    void deactivateActivateAndRebalance() throws Exception {
        on.storm("deactivate", NAME).succeeded();
        assertThat(on.storm("list").succeeded()).containsPattern(NAME + " +INACTIVE");
        on.storm("activate", NAME).succeeded();
        assertThat(on.storm("rebalance", NAME, "-e", "witness").refused())
                .contains("<component>=<parallelism>", "usage: storm rebalance");
        on.storm("rebalance", NAME, "--wait-time-secs", 0, "-e", "witness=2").succeeded();
        NimbusClient.withConfiguredClient(nimbus ->
                eventually().until(() -> nimbus.getTopologySummaryByName(NAME).get_num_executors() == 4));
        eventually().until(() -> flow.ledger.read(IdSpout.PID).size() == 2);
        flow.awaitMoreAcks();
        assertThat(on.storm("kill", "-i", "one", "two").refused())
                .contains("'one'", "'two'", "NotAlive", "2 topologies")
                .doesNotContain("usage");
    }

    @Test
    void logLevelsAndCredentialsReachTheWorker() throws IOException {
        on.storm("set_log_level", "-l", WitnessBolt.LOGGER + "=DEBUG:60", NAME).succeeded();
        on.storm("upload-credentials", NAME, "--", "token", "-a b").succeeded();
        eventually().until(() -> flow.ledger.isRaised("debugging") && flow.ledger.isRaised("token -a b"));
    }

    @Test
    void monitorPrintsUntilItIsStopped() throws IOException {
        Map<String, String> environment =
                Map.of("STORM_CONF_DIR", on.cluster.folder().toString());
        eventually().until(() -> {
            Process monitor = Shell.builder(environment, Shell.STORM, "monitor", NAME, "-m", "ids", "-i", 1)
                    .start();
            try (BufferedReader output = monitor.inputReader()) {
                // It ends at once while the spout has no statistics yet.
                return output.lines().anyMatch(line -> line.startsWith(NAME + "\tids\t1\tdefault\t"));
            } finally {
                monitor.destroy();
            }
        });
    }

    @Test
    void theBlobstoreKeepsBytes() throws IOException {
        Path file = Files.writeString(temp.resolve("first"), "first\n");
        on.storm("blobstore", "create", "words", "-f", file, "-a", "o::rwa").succeeded();
        assertThat(on.storm("blobstore", "create", "words", "-f", file).refused())
                .contains("blobstore update");
        String pipeline = "echo second | \"$0\" blobstore update words >/dev/null;"
                + " \"$0\" blobstore cat words 2>/dev/null; \"$0\" blobstore list words 2>/dev/null";
        assertThat(Shell.run(
                                Map.of("STORM_CONF_DIR", on.cluster.folder().toString()),
                                "bash",
                                "-ec",
                                pipeline,
                                Shell.STORM)
                        .succeeded())
                .matches("second\nwords \\d+ \\[o::rwa]\n");
        on.storm("blobstore", "delete", "words").succeeded();
        assertThat(on.storm("blobstore", "list", "words").refused()).contains("words NOT FOUND");
        assertThat(on.storm("blobstore", "cat", "words").refused()).contains("no such blob");
    }

    @Test
    void adminAndHeartbeatsReadZooKeeper() throws IOException {
        assertThat(on.storm("admin", "print_assignment").succeeded()).contains(NAME + "-1-");
        String topology = "/workerbeats/" + lastWord(on.storm("heartbeats", "list", "/workerbeats"));
        String worker = topology + "/" + lastWord(on.storm("heartbeats", "list", topology));
        assertThat(on.storm("heartbeats", "get", worker).succeeded()).contains("\"storm-id\":\"" + NAME);
    }

    private static String lastWord(Shell.Result result) {
        String[] words = result.succeeded().strip().split("\\s+");
        return words[words.length - 1];
    }

    private static void publish(Path repository, String name, String... dependencies) throws IOException {
        Path folder = Files.createDirectories(repository.resolve("test/storm/" + name + "/1"));
        String coordinates = "<groupId>test.storm</groupId><artifactId>%s</artifactId><version>1</version>";
        Files.writeString(
                folder.resolve(name + "-1.pom"),
                Stream.of(dependencies)
                        .map(other -> "<dependency>" + coordinates.formatted(other) + "</dependency>")
                        .collect(Collectors.joining(
                                "",
                                "<project><modelVersion>4.0.0</modelVersion>" + coordinates.formatted(name)
                                        + "<dependencies>",
                                "</dependencies></project>")));
        jarWith(name, folder.resolve(name + "-1.jar"));
    }

    private static Path jarWith(String resource, Path file) throws IOException {
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file))) {
            jar.putNextEntry(new JarEntry(resource));
        }
        return file;
    }
}
