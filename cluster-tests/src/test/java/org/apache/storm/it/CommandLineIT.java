package org.apache.storm.it;

import static org.apache.storm.it.Flow.eventually;
import static org.apache.storm.it.Shell.CHECKOUT;
import static org.apache.storm.it.Shell.DISTRIBUTION;
import static org.apache.storm.it.Shell.STORM;
import static org.apache.storm.it.Shell.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code bin/storm} and the tarball, as a user meets them. */
class CommandLineIT {
    private static final String PERF_CLASS = "org.apache.storm.perf.JitterAwareGroupingTopology";

    /** Unexpanded, as the shell leaves it when the jar is not built yet. */
    private static final Path PERF_JAR = CHECKOUT.resolve("storm-perf/target/storm-perf-*.jar");

    @TempDir
    Path temp;

    @Test
    void theTarballHoldsOneFolderWhoseDemoRunsAndLeavesNothingBehind() throws IOException {
        Path unpacked = Files.createDirectory(temp.resolve("with space"));
        run("tar", "-xzf", DISTRIBUTION + ".tar.gz", "-C", unpacked).succeeded();
        assertThat(unpacked.toFile().list())
                .containsExactly(DISTRIBUTION.getFileName().toString());
        Path home = unpacked.resolve(DISTRIBUTION.getFileName());
        assertThat(home.toFile().list())
                .contains("bin", "conf", "lib", "lib-worker", "extlib", "log4j2", "LICENSE", "NOTICE");
        assertThat(home.resolve("NOTICE")).content().contains("not an Apache release", "Copyright 2015 The Apache");
        assertThat(run("find", home, "-name", "*.jar").succeeded())
                .doesNotContainPattern("(?m)/[^/]*(junit|mockito|hamcrest|assertj|awaitility|jqwik|-tests?[-.])[^/]*$");
        assertThat(home.resolve("lib").toFile().list())
                .as("what Storm shares with Maven Resolver, and no more of it")
                .filteredOn(jar -> jar.matches("(asm|httpcore|commons-codec|maven)-.*"))
                .hasSize(3);
        assertThat(run("find", home.resolve("lib"), home.resolve("lib-worker")).succeeded())
                .as("the page's libraries")
                .doesNotContainPattern("/(jetty|prometheus|d3)-");
        String checksum = DISTRIBUTION.getFileName() + ".tar.gz.sha512";
        run("env", "-C", DISTRIBUTION.getParent(), "sha512sum", "-c", checksum).succeeded();

        Path link = Files.createSymbolicLink(temp.resolve("storm"), home.resolve("bin/storm"));
        Path scratch = Files.createDirectory(temp.resolve("scratch"));
        String files = run("find", home).succeeded();
        String output = run(
                        usingTemp(scratch), link, "demo", "--policy", "jitter-aware", "--duration", 2, "--warmup", 1)
                .succeeded();
        assertThat(output).containsPattern("jitter-aware( +[0-9.]+){3} +[1-9][0-9]+ +0 +0 +0\n");
        assertThat(scratch).isEmptyDirectory();
        assertThat(run("find", home).succeeded()).isEqualTo(files);
    }

    @Test
    void ctrlCDuringTheDemoLeavesNothingBehind() throws IOException {
        Path scratch = Files.createDirectory(temp.resolve("scratch"));
        Path log = temp.resolve("log");
        // In a process group of its own, and with SIGINT as a terminal would leave it.
        Process demo = Shell.builder(usingTemp(scratch), "setsid", "env", "--default-signal=INT", STORM, "demo")
                .redirectOutput(log.toFile())
                .start();
        try {
            eventually().until(() -> Files.readString(log).contains("shuffle: 0 of"));
            List<ProcessHandle> started = demo.descendants().toList();
            assertThat(started).hasSize(3 + 2 * 3);
            Shell.assertListenOnLoopbackAlone(started, 6);

            run("bash", "-c", "kill -INT -- -" + demo.pid()).succeeded();
            assertThat(demo.onExit().join().exitValue()).isEqualTo(130);
            assertThat(started).allMatch(process -> process.info().commandLine().isEmpty());
            assertThat(scratch).isEmptyDirectory();
            assertThat(log).content().doesNotContain("\tat ");
        } finally {
            demo.destroy();
        }
    }

    @Test
    void theBenchmarkTopologyRunsInLocalMode() throws IOException {
        assertThat(run(
                                STORM,
                                "local",
                                "--local-ttl",
                                0,
                                PERF_JAR,
                                PERF_CLASS,
                                "--policy",
                                "jitter-aware",
                                "--scenario",
                                "slow",
                                "--rate",
                                200,
                                "--duration",
                                1,
                                "--warmup",
                                1)
                        .succeeded())
                .contains("slow: 2 spouts, 9 tasks of 5.0 ms, 3 workers, 200 tuples a second for 1 s");
    }

    @Test
    void withoutNimbusItSaysSoAndHowToStartOne() throws IOException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        String setting = "nimbus.thrift.port=" + port;
        assertThat(run(STORM, "jar", PERF_JAR, PERF_CLASS, "-c", setting).refused())
                .contains("no Nimbus answers at localhost:" + port, "`storm dev-cluster up`");
        assertThat(run(STORM, "-c", setting, "list").refused()).contains("no Nimbus answers");
    }

    @Test
    void mistakesAreNamed() throws IOException {
        assertThat(run(STORM, "jar", "nowhere.jar", "Main").refused()).contains("there is no file", "nowhere.jar");
        assertThat(run(STORM, "jar", PERF_JAR, "Main").refused()).contains("no class Main");
        assertThat(run(STORM, "demo", "--rate", -5).refused()).contains("--rate must be from 1 to");
        assertThat(run(STORM, "demo", "--scenario", "calm").refused()).contains("[steady, random,");
        assertThat(run(STORM, "nimbsu").refused()).contains("storm nimbus");
        assertThat(run(STORM, "nimbus", "-c", "storm.bind.address=203.0.113.7").refused())
                .contains("storm.bind.address must be an address or a name of this host");
    }

    private static Map<String, String> usingTemp(Path folder) {
        return Map.of("TMPDIR", folder.toString(), "JDK_JAVA_OPTIONS", "-Djava.io.tmpdir=" + folder);
    }
}
