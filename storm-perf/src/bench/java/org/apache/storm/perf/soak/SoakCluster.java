package org.apache.storm.perf.soak;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.storm.Config;
import org.apache.storm.DaemonConfig;
import org.apache.storm.cli.Daemon;
import org.apache.storm.cli.LoopbackSettings;
import org.apache.storm.cli.NodeProcesses;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.shade.org.apache.zookeeper.client.FourLetterWordMain;
import org.apache.storm.shade.org.apache.zookeeper.common.X509Exception;
import org.apache.storm.shade.org.apache.zookeeper.server.quorum.QuorumPeerMain;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.ObjectReader;
import org.apache.storm.utils.Utils;

/** Three nodes on loopback addresses. Each has a ZooKeeper server and a supervisor, and the first two have a Nimbus. */
final class SoakCluster implements AutoCloseable {
    /** The node whose supervisor and worker are never killed. */
    static final String ANCHOR = "127.0.0.1";

    private static final List<String> HOSTS = List.of(ANCHOR, "127.0.0.2", "127.0.0.3");
    private static final int SLOTS = 2;

    final List<Service> zooKeepers = new CopyOnWriteArrayList<>();
    final List<Service> nimbuses = new CopyOnWriteArrayList<>();
    final List<Service> supervisors = new CopyOnWriteArrayList<>();

    private final Path home;
    private final Path folder;
    private final Map<String, Object> conf;

    /** Writes the settings, and makes Storm's clients in this JVM use them. Starts nothing. */
    SoakCluster(Path home, Path folder) throws IOException {
        this.home = home;
        this.folder = folder;
        LoopbackSettings settings = new LoopbackSettings(HOSTS.size(), SLOTS, settings());
        for (String host : HOSTS) {
            settings.writeNode(folder.resolve(host), host);
            supervisors.add(daemon(Daemon.SUPERVISOR, host));
        }
        System.setProperty(
                "storm.conf.file", folder.resolve(ANCHOR).resolve("storm.yaml").toString());
        conf = Utils.readStormConfig();
        conf.put(Config.STORM_NIMBUS_RETRY_TIMES, 0);
        conf.put(Config.STORM_THRIFT_SOCKET_TIMEOUT_MS, 10_000);
        HOSTS.subList(0, 2).forEach(host -> nimbuses.add(daemon(Daemon.NIMBUS, host)));
        String quorum = quorum();
        for (String host : HOSTS) {
            zooKeepers.add(zooKeeper(host, quorum));
        }
    }

    private static Map<String, Object> settings() {
        Map<String, Object> settings = new HashMap<>();
        settings.put(Config.STORM_ZOOKEEPER_SERVERS, new ArrayList<>(HOSTS));
        settings.put(Config.NIMBUS_SEEDS, new ArrayList<>(HOSTS.subList(0, 2)));
        settings.put(DaemonConfig.STORM_SCHEDULER, AnchorScheduler.class.getName());
        settings.put(Config.WORKER_CHILDOPTS, String.join(" ", LoopbackSettings.LIGHT_JVM));
        // Quicker than Storm's defaults, so that the cluster recovers between faults.
        settings.put(Config.STORM_ZOOKEEPER_SESSION_TIMEOUT, 10_000);
        settings.put(Config.STORM_ZOOKEEPER_CONNECTION_TIMEOUT, 10_000);
        settings.put(Config.TASK_REFRESH_POLL_SECS, 2);
        settings.put(DaemonConfig.NIMBUS_CODE_SYNC_FREQ_SECS, 5);
        // The pool gains a thread with each call until it is full, which at 64 takes a standby ten minutes.
        settings.put(Config.NIMBUS_THRIFT_THREADS, 16);
        return settings;
    }

    List<Service> services() {
        return Stream.of(zooKeepers, nimbuses, supervisors)
                .flatMap(List::stream)
                .toList();
    }

    List<ProcessHandle> workers(String host) {
        return NodeProcesses.of(folder.resolve(host)).stream()
                .filter(process -> {
                    String command = process.info().commandLine().orElse("");
                    return command.contains(".worker.Worker ") && !command.contains(".LogWriter ");
                })
                .toList();
    }

    List<ProcessHandle> workers(boolean withAnchor) {
        return HOSTS.stream()
                .skip(withAnchor ? 0 : 1)
                .flatMap(host -> workers(host).stream())
                .toList();
    }

    /** Empty unless all three serve, so that killing it leaves a quorum. */
    Optional<Service> zooKeeperLeader() {
        Optional<Service> leader = Optional.empty();
        for (Service server : zooKeepers) {
            try {
                String state = FourLetterWordMain.send4LetterWord(server.host, zooKeeperPort(), "srvr");
                if (state.contains("Mode: leader")) {
                    leader = Optional.of(server);
                } else if (!state.contains("Mode: follower")) {
                    return Optional.empty();
                }
            } catch (IOException | X509Exception.SSLContextException down) {
                return Optional.empty();
            }
        }
        return leader;
    }

    /** Empty if no Nimbus leads, or the call fails. */
    <T> Optional<T> ask(NimbusCall<T> call) {
        try (NimbusClient nimbus = NimbusClient.Builder.withConf(conf).build()) {
            return Optional.ofNullable(call.on(nimbus.getClient()));
        } catch (TException | RuntimeException away) {
            return Optional.empty();
        }
    }

    /** The daemons first, or a supervisor would start new workers. */
    @Override
    public void close() {
        services().forEach(Service::stop);
        HOSTS.forEach(host -> NodeProcesses.kill(folder.resolve(host)));
    }

    private Service daemon(Daemon daemon, String host) {
        File scheduler = FileUtils.toFile(
                AnchorScheduler.class.getProtectionDomain().getCodeSource().getLocation());
        return new Service(
                daemon.label,
                host,
                folder.resolve(host),
                List.of(home.resolve("bin/storm").toString(), daemon.label),
                Map.of(
                        "STORM_CONF_DIR", folder.resolve(host).toString(),
                        "STORM_EXT_CLASSPATH_DAEMON", scheduler.getPath(),
                        "JAVA_HOME", System.getProperty("java.home")));
    }

    private Service zooKeeper(String host, String quorum) throws IOException {
        Path data = Files.createDirectories(folder.resolve(host).resolve("zookeeper"));
        Files.writeString(data.resolve("myid"), String.valueOf(HOSTS.indexOf(host) + 1));
        Files.writeString(data.resolve("zoo.cfg"), """
                dataDir=zookeeper
                clientPortAddress=%s
                clientPort=%d
                tickTime=1000
                initLimit=20
                syncLimit=10
                maxClientCnxns=0
                admin.enableServer=false
                %s""".formatted(host, zooKeeperPort(), quorum));
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin/java").toString()));
        command.addAll(LoopbackSettings.LIGHT_JVM);
        command.addAll(List.of("-cp", home + "/lib/*", QuorumPeerMain.class.getName(), "zookeeper/zoo.cfg"));
        return new Service("zookeeper", host, folder.resolve(host), command, Map.of());
    }

    private static String quorum() throws IOException {
        StringBuilder lines = new StringBuilder();
        for (String host : HOSTS) {
            try (ServerSocket peers = new ServerSocket(0, 1, InetAddress.getByName(host));
                    ServerSocket votes = new ServerSocket(0, 1, InetAddress.getByName(host))) {
                lines.append("server.%d=%s:%d:%d%n"
                        .formatted(HOSTS.indexOf(host) + 1, host, peers.getLocalPort(), votes.getLocalPort()));
            }
        }
        return lines.toString();
    }

    private int zooKeeperPort() {
        return ObjectReader.getInt(conf.get(Config.STORM_ZOOKEEPER_PORT));
    }

    /** A question to the leading Nimbus. */
    interface NimbusCall<T> {
        T on(Nimbus.Iface nimbus) throws TException;
    }
}
