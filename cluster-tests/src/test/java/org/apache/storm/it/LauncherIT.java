package org.apache.storm.it;

import static org.apache.storm.it.Flow.eventually;
import static org.apache.storm.it.Shell.DISTRIBUTION;
import static org.apache.storm.it.Shell.STORM;
import static org.apache.storm.it.Shell.run;
import static org.apache.storm.it.Shell.storm;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.storm.cli.Daemon;
import org.apache.storm.cli.LoopbackSettings;
import org.apache.storm.cli.NodeProcesses;
import org.apache.storm.it.topology.StockTopologies;
import org.apache.storm.utils.VersionInfo;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where {@code bin/storm} finds its settings and jars, with no cluster. */
class LauncherIT {
    private Path conf;

    @BeforeEach
    void makeAFolderWithASpace(@TempDir Path temp) throws IOException {
        conf = Files.createDirectory(temp.resolve("my conf"));
    }

    @Test
    void settingsComeFromTheNodeTheUserAFileOrAnOption() throws IOException {
        Files.writeString(conf.resolve("storm.yaml"), "\uFEFFnimbus.seeds: [a, b]\r\n");
        Path home = conf.resolveSibling("home");
        Files.writeString(Files.createDirectories(home.resolve(".storm")).resolve("storm.yaml"), "nimbus.seeds: [own]");
        Map<String, String> user = Map.of("STORM_CONF_DIR", conf.toString(), "HOME", home.toString(), "LC_ALL", "C");
        Path other = Files.writeString(conf.resolve("other.yaml"), "nimbus.seeds: [other]");

        assertThat(run(user, STORM, "remoteconfvalue", "nimbus.seeds").succeeded())
                .isEqualTo("nimbus.seeds: a b\n");
        assertThat(run(user, STORM, "localconfvalue", "nimbus.seeds").succeeded())
                .isEqualTo("nimbus.seeds: own\n");
        assertThat(run(STORM, "--config", other, "localconfvalue", "nimbus.seeds")
                        .succeeded())
                .endsWith(" other\n");
        assertThat(storm(conf, "localconfvalue", "k", "-c", "k=[\"x,y\", 1]").succeeded())
                .isEqualTo("k: x,y 1\n");
    }

    @Test
    void stormEnvSetsTheJdkAndTheClasspath() throws IOException {
        Path env = Files.writeString(conf.resolve("storm-env.sh"), "export STORM_EXT_CLASSPATH='/my jars/*'\n");
        assertThat(storm(conf, "classpath").succeeded())
                .isEqualTo("%1$s/lib-worker/*:%1$s/extlib/*:/my jars/*\n".formatted(DISTRIBUTION));
        assertThat(storm(conf, "server_classpath").succeeded()).contains("/lib/*:", ":/my jars/*:", "/extlib-daemon/*");
        assertThat(storm(conf, "version").succeeded()).startsWith("Storm " + VersionInfo.getVersion() + "\n");
        Files.writeString(env, "JAVA_HOME=/nowhere\n");
        assertThat(storm(conf, "version").refused()).contains("/nowhere/bin/java", "JAVA_HOME");
    }

    @Test
    void aBrokenFileIsNamedWithItsLine() throws IOException {
        Path file = Files.writeString(conf.resolve("storm.yaml"), "a: 1\n\n\tb: secret\n");
        assertThat(storm(conf, "nimbus").refused()).contains(file + ":3: ").doesNotContain("secret");
        assertThat(storm(conf, "jar", Shell.TEST_JAR, "Main").refused()).contains(file + ":3: ");
    }

    @Test
    void anUnreachableDaemonIsNamedWithItsAddress() throws IOException {
        new LoopbackSettings(1, 0, Map.of("storm.nimbus.retry.times", 0)).writeNode(conf, LoopbackSettings.HOST);
        assertThat(storm(conf, "activate", "t").refused()).containsPattern("no Nimbus answers at 127.0.0.1:\\d+");
        assertThat(storm(conf, "kill_workers").refused()).containsPattern("no ZooKeeper answers at 127.0.0.1:\\d+");
        assertThat(storm(conf, "jar", Shell.TEST_JAR, StockTopologies.class.getName(), "t", conf)
                        .refused())
                .containsPattern("\\[127.0.0.1]. They were tried on port \\d+");
    }

    @Test
    void commandsThatAreMissingOrMistypedSayWhatToUse() throws IOException {
        assertThat(storm(conf, "logviewer").refused()).contains("no `logviewer`", "stock Storm");
        assertThat(storm(conf, "shell", "resources/", "python", "-u").refused()).contains("`storm jar`");
        assertThat(storm(conf, "set-log-level").refused()).contains("storm set_log_level");
        assertThat(storm(conf, "heartbeats", "put", "/").refused()).contains("usage: storm heartbeats list PATH");
        assertThat(storm(conf, "jar", Shell.TEST_JAR, "Main", "--artifacts", "jedis")
                        .refused())
                .contains("jedis", "<groupId>:<artifactId>");
        assertThat(storm(conf, "help", "rebalance").succeeded()).contains("-n WORKERS");
    }

    @Test
    void thePageDoesNotStartWithoutTheProtectionThatIsAskedFor() throws IOException {
        new LoopbackSettings(1, 0, Map.of("ui.https.port", 8443)).writeNode(conf, LoopbackSettings.HOST);
        assertThat(storm(conf, "ui").refused()).contains("neither authentication nor TLS", "ui.https.port");
    }

    @Test
    void theHealthCheckFailsWithItsScript(@TempDir Path checks) throws IOException {
        Files.writeString(conf.resolve("storm.yaml"), "storm.health.check.dir: " + checks);
        storm(conf, "node-health-check").succeeded();
        Path script = Files.writeString(checks.resolve("disk"), "#!/bin/sh\necho ERROR\nexit 1\n");
        assertThat(script.toFile().setExecutable(true)).isTrue();
        assertThat(storm(conf, "node-health-check").refused()).contains("healthchecks failed");
    }

    @Test
    void aDaemonTakesTheLaunchersPlaceAndSigtermStopsIt() throws IOException {
        try (Node node = new Node(new LoopbackSettings(1, 0, Map.of()), conf, LoopbackSettings.HOST)) {
            node.startOurs(Daemon.PACEMAKER);
            eventually().untilAsserted(() -> Shell.assertListenOnLoopbackAlone(NodeProcesses.of(node.folder), 1));
            node.stop(Daemon.PACEMAKER);
            assertThat(NodeProcesses.of(node.folder)).isEmpty();
        }
    }
}
