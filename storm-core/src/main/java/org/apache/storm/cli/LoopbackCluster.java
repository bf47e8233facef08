package org.apache.storm.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.apache.commons.io.FileUtils;
import org.apache.storm.Config;
import org.apache.storm.DaemonConfig;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.BindAddress;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.ObjectReader;
import org.apache.storm.utils.Utils;
import org.yaml.snakeyaml.Yaml;

/**
 * A real cluster for the life of this object: ZooKeeper, Nimbus and one supervisor, each in its own JVM, on free
 * loopback ports and in one temporary folder. While it is open, Storm's clients in this JVM talk to it. Closing it, or
 * the end of this JVM, removes every process and file.
 */
public final class LoopbackCluster implements AutoCloseable {
    private static final String CONF_FILE_PROPERTY = "storm.conf.file";
    private static final Duration START_LIMIT = Duration.ofMinutes(2);
    private static final int POLL_MILLIS = 100;

    /** A killed JVM would leave its performance counters behind in /tmp. */
    private static final String NO_FILES = "-XX:-UsePerfData";

    /** The daemons do little, and should leave the cores to the workers. */
    private static final List<String> LIGHT_JVM =
            List.of(NO_FILES, "-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    private final Path folder;
    private final Installation installation;
    private final Map<String, Object> conf = Utils.readDefaultConfig();
    private final Map<Daemon, Process> daemons = new EnumMap<>(Daemon.class);
    private final String previousConfFile = System.getProperty(CONF_FILE_PROPERTY, "");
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
            cluster.await("the supervisor to join", cluster::hasSupervisor);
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

    /**
     * The daemons, the workers and their helpers. A worker outlives its supervisor, so parentage would not find them
     * all; but each names this cluster's own folder in its arguments.
     */
    public List<ProcessHandle> processes() {
        String mark = "-D" + Launcher.LOG_DIR + "=" + folder.resolve("logs");
        return ProcessHandle.allProcesses()
                .filter(process -> process.info().commandLine().orElse("").contains(mark))
                .toList();
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        System.setProperty(CONF_FILE_PROPERTY, previousConfFile);
        // The daemons first, or the supervisor would start new workers.
        daemons.values().forEach(daemon -> daemon.destroyForcibly().onExit().join());
        for (List<ProcessHandle> left = processes(); !left.isEmpty(); left = processes()) {
            left.forEach(ProcessHandle::destroyForcibly);
            Utils.sleepNoSimulation(POLL_MILLIS);
        }
        try {
            FileUtils.deleteDirectory(folder.toFile());
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot remove " + folder, e);
        }
    }

    private synchronized void configure(int slots, Map<String, Object> settings) throws IOException {
        requireOpen();
        Map<String, Object> own = new HashMap<>();
        BindAddress.useLoopback(own);
        List<Integer> ports = freePorts(own, 4 + slots);
        own.put(Config.STORM_ZOOKEEPER_SERVERS, List.of(host()));
        own.put(Config.NIMBUS_SEEDS, List.of(host()));
        own.put(Config.STORM_ZOOKEEPER_PORT, ports.get(0));
        own.put(Config.PACEMAKER_PORT, ports.get(1));
        own.put(Config.NIMBUS_THRIFT_PORT, ports.get(2));
        own.put(Config.SUPERVISOR_THRIFT_PORT, ports.get(3));
        own.put(DaemonConfig.SUPERVISOR_SLOTS_PORTS, ports.subList(4, ports.size()));

        own.put(DaemonConfig.DEV_ZOOKEEPER_PATH, folder.resolve("zookeeper").toString());
        own.put(Config.STORM_LOCAL_DIR, folder.resolve("local").toString());
        own.put(Launcher.LOG_DIR, folder.resolve("logs").toString());
        own.put(DaemonConfig.STORM_ROCKSDB_LOCATION, folder.resolve("rocks").toString());

        // Storm's defaults are paced for a large cluster, and would make every start and stop take ten seconds.
        own.put(DaemonConfig.NIMBUS_MONITOR_FREQ_SECS, 1);
        own.put(DaemonConfig.SUPERVISOR_MONITOR_FREQUENCY_SECS, 1);
        own.put(Config.SUPERVISOR_WORKER_SHUTDOWN_SLEEP_SECS, 1);
        own.put(Config.TOPOLOGY_WORKER_LOGWRITER_CHILDOPTS, String.join(" ", LIGHT_JVM));
        own.put(Config.WORKER_CHILDOPTS, "-Xmx%HEAP-MEM%m " + NO_FILES);
        own.putAll(settings);

        Path file = folder.resolve("storm.yaml");
        Files.writeString(file, new Yaml().dump(own));
        System.setProperty(CONF_FILE_PROPERTY, file.toString());
        conf.putAll(own);
    }

    private void launch(Daemon daemon, String portKey) throws IOException {
        spawn(daemon);
        int port = ObjectReader.getInt(conf.get(portKey));
        await(daemon.label + " to listen on port " + port, () -> NimbusProbe.isListening(host(), port));
    }

    private synchronized void spawn(Daemon daemon) throws IOException {
        requireOpen();
        List<String> options = new ArrayList<>(LIGHT_JVM);
        options.add("-Djava.io.tmpdir=" + folder);
        conf.put(daemon.label + ".childopts", options);
        ProcessBuilder builder = new ProcessBuilder(new Launcher(installation, Map.of(), null).daemon(daemon, conf))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(outputOf(daemon).toFile());
        builder.environment().put("STORM_CONF_DIR", folder.toString());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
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

    private boolean hasSupervisor() {
        try (NimbusClient nimbus = NimbusClient.Builder.withConf(conf).build()) {
            return nimbus.getClient().getClusterInfo().get_supervisors_size() > 0;
        } catch (TException | RuntimeException e) {
            return false;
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

    private static String host() {
        return BindAddress.loopback(0).getAddress().getHostAddress();
    }

    /** All are held open together, so that they differ. */
    private static List<Integer> freePorts(Map<String, Object> conf, int count) throws IOException {
        List<ServerSocket> sockets = new ArrayList<>();
        try {
            while (sockets.size() < count) {
                sockets.add(BindAddress.listen(conf, 0));
            }
            return sockets.stream().map(ServerSocket::getLocalPort).toList();
        } finally {
            for (ServerSocket socket : sockets) {
                socket.close();
            }
        }
    }
}
