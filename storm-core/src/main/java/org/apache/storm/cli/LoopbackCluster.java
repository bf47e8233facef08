package org.apache.storm.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.apache.commons.io.FileUtils;
import org.apache.storm.Config;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.ObjectReader;
import org.apache.storm.utils.Utils;

/**
 * A real cluster for the life of this object: ZooKeeper, Nimbus and one supervisor, each in its own JVM, on free
 * loopback ports and in one temporary folder. While it is open, Storm's clients in this JVM talk to it. Closing it, or
 * the end of this JVM, removes every process and file.
 */
public final class LoopbackCluster implements AutoCloseable {
    private static final Duration START_LIMIT = Duration.ofMinutes(2);
    private static final int POLL_MILLIS = 100;

    private final Path folder;
    private final Installation installation;
    private final Map<String, Object> conf = Utils.readDefaultConfig();
    private final Map<Daemon, Process> daemons = new EnumMap<>(Daemon.class);
    private final String previousConfFile = System.getProperty(Settings.FILE_PROPERTY, "");
    private volatile boolean closed;

    private LoopbackCluster(Path home) throws IOException {
        folder = Files.createTempDirectory("storm-cluster-");
        installation = new Installation(home, folder);
    }

    /** Returns once the supervisor has offered its slots. {@code settings} go into the cluster's storm.yaml. */
    public static LoopbackCluster start(Path home, int slots, Map<String, Object> settings) throws IOException {
        LoopbackCluster cluster = new LoopbackCluster(home);
        Runtime.getRuntime().addShutdownHook(new Thread(cluster::close, "loopback-cluster-cleanup"));
        try {
            cluster.configure(slots, settings);
            cluster.launch(Daemon.DEV_ZOOKEEPER, Config.STORM_ZOOKEEPER_PORT);
            if (settings.containsKey(Config.PACEMAKER_SERVERS)) {
                cluster.launch(Daemon.PACEMAKER, Config.PACEMAKER_PORT);
            }
            cluster.launch(Daemon.NIMBUS, Config.NIMBUS_THRIFT_PORT);
            cluster.launch(Daemon.SUPERVISOR, Config.SUPERVISOR_THRIFT_PORT);
            cluster.await("the supervisor to join", () -> supervisorsOf(cluster.conf) > 0);
            return cluster;
        } catch (IOException | RuntimeException e) {
            cluster.close();
            throw e;
        }
    }

    /** Holds {@code storm.yaml}, {@code logs} and all state. */
    public Path folder() {
        return folder;
    }

    public List<ProcessHandle> processes() {
        return NodeProcesses.of(folder);
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        System.setProperty(Settings.FILE_PROPERTY, previousConfFile);
        // The daemons first, or the supervisor would start new workers.
        daemons.values().forEach(daemon -> daemon.destroyForcibly().onExit().join());
        NodeProcesses.kill(folder);
        try {
            FileUtils.deleteDirectory(folder.toFile());
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot remove " + folder, e);
        }
    }

    private synchronized void configure(int slots, Map<String, Object> settings) throws IOException {
        requireOpen();
        Path file = new LoopbackSettings(1, slots, settings).writeNode(folder, LoopbackSettings.HOST);
        System.setProperty(Settings.FILE_PROPERTY, file.toString());
        conf.putAll(Utils.findAndReadConfigFile(file.toString()));
    }

    private void launch(Daemon daemon, String portKey) throws IOException {
        spawn(daemon);
        int port = ObjectReader.getInt(conf.get(portKey));
        await(daemon.label + " to listen on port " + port, () -> Probes.isListening(LoopbackSettings.HOST, port));
    }

    private synchronized void spawn(Daemon daemon) throws IOException {
        requireOpen();
        ProcessBuilder builder = Launcher.inOwnFolder(installation, conf, daemon)
                .redirectErrorStream(true)
                .redirectOutput(outputOf(daemon).toFile());
        daemons.put(daemon, builder.start());
    }

    private void await(String what, BooleanSupplier done) throws IOException {
        Instant limit = Instant.now().plus(START_LIMIT);
        while (!done.getAsBoolean()) {
            requireOpen();
            for (Map.Entry<Daemon, Process> daemon : daemons.entrySet()) {
                if (!daemon.getValue().isAlive()) {
                    throw new Refusal(daemon.getKey().label + " ended while the cluster was starting.\n"
                            + Files.readString(outputOf(daemon.getKey())));
                }
            }
            if (Instant.now().isAfter(limit)) {
                throw new Refusal("gave up waiting for " + what + ". Is this machine overloaded?");
            }
            Utils.sleepNoSimulation(POLL_MILLIS);
        }
    }

    /** 0 while Nimbus does not answer. */
    static int supervisorsOf(Map<String, Object> conf) {
        try (NimbusClient nimbus = NimbusClient.Builder.withConf(conf).build()) {
            return nimbus.getClient().getClusterInfo().get_supervisors_size();
        } catch (TException | RuntimeException e) {
            return 0;
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new Refusal("interrupted.");
        }
    }

    private Path outputOf(Daemon daemon) {
        return folder.resolve(daemon.label + ".out");
    }
}
