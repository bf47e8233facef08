package org.apache.storm.it;

import static org.apache.storm.it.Flow.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.cli.Daemon;
import org.apache.storm.cli.LoopbackSettings;
import org.apache.storm.cli.NodeProcesses;

/** One host of a cluster, whose daemons can be started from stock Storm or from ours, on the same state. */
final class Node implements AutoCloseable {
    final String host;
    final Path folder;

    private final Map<Daemon, Process> daemons = new EnumMap<>(Daemon.class);

    Node(LoopbackSettings settings, Path parent, String host) throws IOException {
        this.host = host;
        this.folder = parent.resolve(host);
        settings.writeNode(folder, host);
    }

    /** A JVM as stock's launcher, which is not on Maven Central, would start it. */
    List<Object> stockJava(Path stockHome, String libraries, Object moreClasspath) {
        return List.of(
                "java",
                LoopbackSettings.LIGHT_JVM,
                "-Dstorm.home=" + stockHome,
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                stockHome.resolve(libraries) + "/*:" + folder + ":" + moreClasspath);
    }

    void startStock(Daemon daemon, Path stockHome) throws IOException {
        start(
                daemon,
                stockJava(stockHome, "lib", folder),
                "-Dstorm.log.dir=" + folder.resolve("logs"),
                "-Dlogfile.name=" + daemon.label + ".log",
                "-Dlog4j.configurationFile=" + stockHome.resolve("log4j2/cluster.xml"),
                "-Djava.deserialization.disabled=true",
                daemon.mainClass);
    }

    void startOurs(Daemon daemon) throws IOException {
        start(daemon, Shell.STORM, daemon.label);
    }

    /** Stops it as systemd would: with SIGTERM to the process that was started. */
    void stop(Daemon daemon) {
        Process process = daemons.remove(daemon);
        if (process != null) {
            assertThat(process.info().commandLine().orElse("ended")).endsWith(daemon.mainClass);
            process.destroy();
            eventually().until(() -> !process.isAlive());
        }
    }

    Shell.Result storm(Object... arguments) throws IOException {
        return Shell.storm(folder, arguments);
    }

    long workersLaunched() throws IOException {
        return Files.readString(folder.resolve("logs/supervisor.log"))
                .lines()
                .filter(line -> line.contains("Launching worker with command"))
                .count();
    }

    @Override
    public void close() {
        daemons.values().forEach(daemon -> daemon.destroyForcibly().onExit().join());
        NodeProcesses.kill(folder);
    }

    private void start(Daemon daemon, Object... words) throws IOException {
        stop(daemon);
        daemons.put(
                daemon,
                Shell.builder(Map.of("STORM_CONF_DIR", folder.toString()), words)
                        .directory(folder.toFile())
                        .redirectOutput(folder.resolve(daemon.label + ".out").toFile())
                        .start());
    }
}
