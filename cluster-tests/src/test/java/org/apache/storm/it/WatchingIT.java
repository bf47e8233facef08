package org.apache.storm.it;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.apache.storm.it.Flow.eventually;
import static org.apache.storm.it.topology.GatedTopology.BOLT;
import static org.apache.storm.it.topology.WatchedTopology.MARKUP;
import static org.apache.storm.it.topology.WatchedTopology.ROUTED;
import static org.apache.storm.it.topology.WatchedTopology.SECRET;
import static org.apache.storm.it.topology.WatchedTopology.SHUFFLED;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.storm.it.topology.GateBolt;
import org.apache.storm.it.topology.GateBolt.Trouble;
import org.apache.storm.it.topology.WatchedTopology;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/**
 * One development cluster from {@code up} to {@code down}, seen in the terminal, in Chromium and by Prometheus. It
 * needs Storm's default ports.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class WatchingIT {
    private static final String PAGE = "http://127.0.0.1:8080/";

    private final Map<String, String> environment = new HashMap<>();
    private Path home;
    private Prometheus prometheus;
    private List<Object> up;
    private Flow routed;
    private Flow shuffled;
    private Chromium browser;
    private Page page;

    @BeforeAll
    void start(@TempDir Path temp) throws IOException {
        home = temp.resolve("my home");
        environment.put("HOME", home.toString());
        routed = new Flow(Files.createDirectory(temp.resolve(ROUTED)));
        shuffled = new Flow(Files.createDirectory(temp.resolve(SHUFFLED)));
        try (ServerSocket first = listen(0);
                ServerSocket second = listen(0)) {
            prometheus = new Prometheus(first.getLocalPort());
            up = List.of(
                    "dev-cluster",
                    "up",
                    "--prometheus-port",
                    prometheus.port(),
                    "--grafana-port",
                    second.getLocalPort());
        }
        try (ServerSocket busy = listen(6701)) {
            assertThat(storm(up).refused()).contains("port " + busy.getLocalPort(), "supervisor.slots.ports");
            assertThat(processes()).isEmpty();
        }
        assertThat(storm(up).succeeded()).containsPattern("ui +running +http://127.0.0.1:8080");
        storm("jar", Shell.TEST_JAR, WatchedTopology.class.getName(), temp.resolve(ROUTED), temp.resolve(SHUFFLED))
                .succeeded();
        browser = new Chromium();
        page = browser.page;
    }

    @AfterAll
    void stop() throws IOException {
        storm("dev-cluster", "down");
        if (browser != null) {
            browser.close();
        }
    }

    @Test
    @Order(1)
    void aSecondUpStartsOnlyWhatHasBeenInstalledSince() throws IOException {
        List<String> before = storm("dev-cluster", "status").succeeded().lines().toList();
        assertThat(before).filteredOn(line -> line.contains(" running ")).hasSizeGreaterThanOrEqualTo(6);
        if (before.get(6).contains("not installed")) {
            assertThat(before.get(6)).contains("https://grafana.com/");
            Path grafana = home.resolveSibling("grafana");
            Path notes = GrafanaStandIn.install(grafana);
            environment.put("PATH", grafana.resolve("bin") + ":" + System.getenv("PATH"));
            assertThat(storm(up).succeeded()).contains(before.subList(0, 6)).containsPattern("grafana +running");
            assertThat(notes).content().contains("server --config=", "--homepath=", "127.0.0.1:" + prometheus.port());
        }
        assertThat(storm("dev-cluster", "up", "-c", "ui.port=8081").refused()).contains("other options");
    }

    @Test
    @Order(2)
    void thePageShowsTheClusterAndKeepsNamesAndErrorsAsText() throws IOException {
        page.navigate(PAGE);
        assertThat(page.locator("#supervisors tbody tr")).hasCount(2);
        assertThat(page.locator("#slots")).hasText("3 of 8 slots in use");
        assertThat(page.locator("#nimbuses")).containsText("127.0.0.1:6627leader" + Jars.STOCK_VERSION + "-");
        page.locator("#topologies").getByText(ROUTED).click();

        assertThat(page.locator("#graph .jitter-aware")).hasCount(1);
        assertThat(page.locator("#components summary")).containsText(MARKUP + " cannot log in with password=*****");
        assertThat(page.locator("#made")).hasCount(0);
        assertThat(page.content()).doesNotContain(SECRET);
        assertThat(page.locator("#components tbody tr", hasText("spout")).locator("td:nth-child(5)"))
                .hasText(Pattern.compile("^[1-9]"));
        Shell.assertListenOnLoopbackAlone(processes(), 9);
    }

    @Test
    @Order(3)
    void everyToolNamesTheStalledTaskAndItsLostTraffic() throws IOException {
        routed.awaitMoreAcks();
        shuffled.awaitMoreAcks();
        routed.ledger.raise(GateBolt.of(BOLT, 0, Trouble.BLOCK));
        shuffled.ledger.raise(GateBolt.of(BOLT, 0, Trouble.SLOW));
        Locator trouble = page.locator("#attention tbody tr", hasText("traffic has moved away"))
                .filter(new Locator.FilterOptions().setHasText("stalled"));
        assertThat(trouble.first()).isVisible();
        eventually().until(() -> !prometheus.firing("StormTaskStalled").isEmpty());

        JsonNode bolt = Prometheus.JSON
                .readTree(storm("jitter", ROUTED, "--json").succeeded())
                .at("/topologies/0/bolts/0");
        JsonNode worst = bolt.at("/tasks/0");
        String task = worst.get("task").asText();
        assertThat(worst.get("state").asText()).isEqualTo("stalled");
        assertThat(worst.at("/figures/share").asDouble(1)).isLessThan(0.05);
        assertThat(bolt.findValues("task")).allMatch(id -> id.asInt() >= Integer.parseInt(task), "the bolt's first");
        assertThat(Shell.run("ss", "-Hlntp", "sport = " + worst.get("port")).succeeded())
                .contains("pid=" + routed.pidOf(0) + ",");

        assertThat(prometheus.firing("StormTaskStalled")).containsExactly(ROUTED + "/" + task);
        page.locator("#bolts").getByText(BOLT).click();
        assertThat(trouble.first()).containsText("task " + task + " on 127.0.0.1:" + worst.get("port"));
        assertThat(page.locator("#tasks tbody td").first()).hasText(task);
        assertThat(newestColour(0)).as("stalled, in the heat map").isEqualTo(List.of(220, 38, 38));
        browser.screenshot("stalled");

        routed.ledger.lower(GateBolt.of(BOLT, 0, Trouble.BLOCK));
        assertThat(page.locator("#tasks .pill.stalled")).hasCount(0);
    }

    @Test
    @Order(4)
    void watchNamesTheShuffleThatWouldGain() throws IOException {
        Process watch = Shell.builder(environment, Shell.STORM, "jitter", "--watch", SHUFFLED)
                .start();
        try (BufferedReader lines = watch.inputReader()) {
            assertThat(lines.lines()
                            .limit(5000)
                            .filter(line ->
                                    line.matches("ids -> gate would gain from jitterAwareGrouping: .* is slow."))
                            .limit(2))
                    .hasSize(2);
        }
        eventually().until(() -> !watch.isAlive());
    }

    @Test
    @Order(5)
    void aMetricsConsumerGetsTheGaugesAndEveryPanelItsData() throws IOException {
        for (String name :
                List.of("transit-jitter", "service-time", "backlog", "stall-time", "received", "oldest-report-age")) {
            eventually()
                    .until(() -> Shell.run("grep", "-rqE", "--include=*.metrics", "__" + name + "\\s+[0-9]", home)
                                    .status()
                            == 0);
        }
        List<String> queries = Prometheus.dashboardQueries();
        assertThat(queries).hasSizeGreaterThan(10);
        for (String query : queries) {
            eventually()
                    .pollDelay(Duration.ZERO)
                    .alias(query)
                    .until(() -> !prometheus.query(query).isEmpty());
        }
    }

    @Test
    @Order(6)
    void aFrozenWorkersTasksAreSilentAndHaveNoFigures() throws IOException {
        Shell.run("kill", "-STOP", routed.pidOf(0)).succeeded();
        Locator silent = page.locator("#tasks tbody tr", hasText("silent"));
        assertThat(silent).hasCount(3);
        assertThat(silent.first()).not().containsText(" ms");
        browser.screenshot("silent");
        String task = silent.first().locator("td").first().textContent();

        // Meanwhile, a thousand tasks.
        page.navigate(PAGE + "#topology=" + SHUFFLED + "&bolt=" + WatchedTopology.WIDE);
        assertThat(page.locator("#mosaic rect")).hasCount(1000);
        assertThat(page.locator("#tasks tbody tr")).hasCount(20);
        browser.screenshot("thousand");
        page.locator("#next").click();
        assertThat(page.locator("#range")).containsText("21–40 of 1,000 tasks");
        page.locator("#mosaic rect").last().click();
        assertThat(page.locator("#tasks tbody tr")).hasCount(1);

        eventually().until(() -> prometheus.firing("StormTaskSilent").contains(ROUTED + "/" + task));
        assertThat(browser.errors).isEmpty();
        assertThat(browser.requests).allMatch(url -> url.startsWith(PAGE));
    }

    @Test
    @Order(7)
    void whenNimbusIsAwayThePageSaysSoUntilUpBringsItBack() throws IOException {
        crash("nimbus");
        assertThat(page.locator("#away")).containsText(Pattern.compile("Nimbus is away.*not current"));
        browser.screenshot("away");
        assertThat(storm("dev-cluster", "status").refused()).containsPattern("nimbus +stopped");
        storm("dev-cluster", "up").succeeded();
        assertThat(page.locator("#away")).isHidden();
    }

    @Test
    @Order(8)
    void downEndsEverythingAlsoAfterACrashAndNothingElse() throws IOException {
        List<ProcessHandle> all = processes();
        crash("supervisor");
        Process bystander = new ProcessBuilder("tail", "-F", home + "/.storm/dev-cluster/master/logs/ui.log").start();
        try {
            storm("dev-cluster", "down").succeeded();
            assertThat(all)
                    .hasSizeGreaterThan(10)
                    .allMatch(process -> process.info().commandLine().isEmpty());
            assertThat(processes()).containsExactly(bystander.toHandle());
        } finally {
            bystander.destroy();
        }
        assertThat(page.locator("#away")).containsText("cannot get its figures");
    }

    private Shell.Result storm(Object... arguments) throws IOException {
        return Shell.run(environment, Shell.STORM, List.of(arguments));
    }

    /** All that name the cluster's folder, and their children. */
    private List<ProcessHandle> processes() {
        return ProcessHandle.allProcesses()
                .filter(process -> process.info().commandLine().orElse("").contains(home.toString()))
                .flatMap(process -> Stream.concat(Stream.of(process), process.descendants()))
                .distinct()
                .toList();
    }

    private void crash(String daemon) {
        processes().stream()
                .filter(process -> process.info().commandLine().orElse("").contains("-Ddaemon.name=" + daemon))
                .forEach(ProcessHandle::destroyForcibly);
    }

    private Object newestColour(int strip) {
        return page.locator("#tasks canvas")
                .nth(strip)
                .evaluate("it => [...it.getContext('2d').getImageData(it.width - 1, 0, 1, 1).data].slice(0, 3)");
    }

    private static Page.LocatorOptions hasText(String text) {
        return new Page.LocatorOptions().setHasText(text);
    }

    private static ServerSocket listen(int port) throws IOException {
        return new ServerSocket(port, 0, InetAddress.getLoopbackAddress());
    }
}
