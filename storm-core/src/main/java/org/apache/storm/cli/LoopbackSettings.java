package org.apache.storm.cli;

import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.DaemonConfig;
import org.apache.storm.utils.BindAddress;
import org.yaml.snakeyaml.Yaml;

/** Writes the storm.yaml of each node of a temporary cluster on free loopback ports. */
public final class LoopbackSettings {
    public static final String HOST = BindAddress.loopback(0).getAddress().getHostAddress();

    /** A killed JVM would leave its performance counters behind in /tmp. */
    private static final String NO_FILES = "-XX:-UsePerfData";

    /** For JVMs that do little, and should leave the cores to the workers. */
    public static final List<String> LIGHT_JVM =
            List.of(NO_FILES, "-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    private static final List<String> SHARED_PORTS = List.of(
            Config.STORM_ZOOKEEPER_PORT,
            Config.PACEMAKER_PORT,
            Config.NIMBUS_THRIFT_PORT,
            Config.DRPC_PORT,
            Config.DRPC_INVOCATIONS_PORT);

    private final Map<String, Object> shared = new HashMap<>();
    private final Iterator<Integer> ports;
    private final int slots;

    /** {@code settings} apply to every node, and win over the ones made here. */
    public LoopbackSettings(int nodes, int slotsOfEach, Map<String, Object> settings) throws IOException {
        slots = slotsOfEach;
        ports = freePorts(SHARED_PORTS.size() + nodes * (1 + slots)).iterator();
        SHARED_PORTS.forEach(key -> shared.put(key, ports.next()));
        for (String key : List.of(Config.STORM_ZOOKEEPER_SERVERS, Config.NIMBUS_SEEDS, Config.DRPC_SERVERS)) {
            shared.put(key, new ArrayList<>(List.of(HOST)));
        }
        // Storm's defaults are paced for a large cluster, and would make every start and stop take ten seconds.
        shared.put(DaemonConfig.NIMBUS_MONITOR_FREQ_SECS, 1);
        shared.put(DaemonConfig.SUPERVISOR_MONITOR_FREQUENCY_SECS, 1);
        shared.put(Config.SUPERVISOR_WORKER_SHUTDOWN_SLEEP_SECS, 1);
        shared.put(Config.TOPOLOGY_WORKER_LOGWRITER_CHILDOPTS, String.join(" ", LIGHT_JVM));
        shared.put(Config.WORKER_CHILDOPTS, "-Xmx%HEAP-MEM%m " + NO_FILES);
        shared.putAll(settings);
    }

    /** Makes {@code folder} the home of a node's settings, logs and state, and returns its storm.yaml. */
    public Path writeNode(Path folder, String host) throws IOException {
        Map<String, Object> own = new HashMap<>();
        own.put(BindAddress.KEY, host);
        own.put(Config.STORM_LOCAL_HOSTNAME, host);
        own.put(Config.SUPERVISOR_THRIFT_PORT, ports.next());
        own.put(
                DaemonConfig.SUPERVISOR_SLOTS_PORTS,
                Stream.generate(ports::next).limit(slots).toList());
        own.put(DaemonConfig.DEV_ZOOKEEPER_PATH, folder.resolve("zookeeper").toString());
        own.put(Config.STORM_LOCAL_DIR, folder.resolve("local").toString());
        own.put(Launcher.LOG_DIR, folder.resolve("logs").toString());
        own.put(DaemonConfig.STORM_ROCKSDB_LOCATION, folder.resolve("rocks").toString());
        List<String> options = new ArrayList<>(LIGHT_JVM);
        options.add("-Djava.io.tmpdir=" + folder);
        for (Daemon daemon : Daemon.values()) {
            own.put(daemon.label + ".childopts", List.copyOf(options));
        }
        own.putAll(shared);
        return Files.writeString(Files.createDirectories(folder).resolve(Settings.FILE_NAME), new Yaml().dump(own));
    }

    /** All are held open together, so that they differ. */
    private static List<Integer> freePorts(int count) throws IOException {
        List<ServerSocket> sockets = new ArrayList<>();
        try {
            while (sockets.size() < count) {
                sockets.add(BindAddress.listen(Map.of(BindAddress.KEY, HOST), 0));
            }
            return sockets.stream().map(ServerSocket::getLocalPort).toList();
        } finally {
            for (ServerSocket socket : sockets) {
                socket.close();
            }
        }
    }
}
