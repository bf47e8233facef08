package org.apache.storm.spam.it;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.cli.LoopbackCluster;
import org.apache.storm.cli.LoopbackSettings;
import org.apache.storm.cli.NodeProcesses;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.spam.SensitiveTopology;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.Utils;

/** One Nimbus and two supervisors of one slot each, driven through {@code bin/storm}. */
public final class Cluster implements AutoCloseable {
    public static final String TOPOLOGY = "spam-monitor";

    private static final Path HOME = Path.of(System.getProperty("distribution"));

    private final LoopbackCluster first;
    private final Map<String, Object> settings;
    private final List<Path> nodes = new ArrayList<>();
    private final List<Process> supervisors = new ArrayList<>();

    public Cluster(Map<String, Object> common) throws Exception {
        first = LoopbackCluster.start(HOME, 1, common);
        nodes.add(first.folder());
        settings = new HashMap<>(common);
        Map<String, Object> conf = Utils.readStormConfig();
        Stream.of(Config.STORM_ZOOKEEPER_PORT, Config.NIMBUS_THRIFT_PORT)
                .forEach(key -> settings.put(key, conf.get(key)));
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        addSupervisor();
    }

    /** A call to Nimbus. */
    interface Question<T> {
        T to(Nimbus.Iface nimbus) throws TException;
    }

    static <T> T ask(Question<T> question) throws TException {
        try (NimbusClient client =
                NimbusClient.Builder.withConf(Utils.readStormConfig()).build()) {
            return question.to(client.getClient());
        }
    }

    /** Holds every node's logs and state. */
    Path folder() {
        return first.folder();
    }

    void addSupervisor() throws Exception {
        Path node = folder().resolve("node" + nodes.size());
        new LoopbackSettings(1, 1, settings).writeNode(node, LoopbackSettings.HOST);
        nodes.add(node);
        supervisors.add(command(node, List.of("supervisor"))
                .redirectErrorStream(true)
                .redirectOutput(node.resolve("supervisor.out").toFile())
                .start());
        Programs.await(
                "the supervisor", () -> ask(nimbus -> nimbus.getClusterInfo().get_supervisors_size()) == nodes.size());
    }

    public String storm(String... arguments) throws IOException {
        return Programs.run(command(folder(), List.of(arguments)));
    }

    public String submit(Path input, String url, String... options) throws IOException {
        String jar = Path.of("target/spam-monitor.jar").toAbsolutePath().toString();
        return storm(Stream.concat(
                        Stream.of("jar", jar, SensitiveTopology.class.getName(), input.toString(), "--url", url),
                        Stream.of(options))
                .toArray(String[]::new));
    }

    public List<ProcessHandle> workers() {
        return nodes.stream()
                .flatMap(node -> NodeProcesses.of(node).stream())
                .filter(process -> {
                    String line = process.info().commandLine().orElse("");
                    return line.contains("daemon.worker.Worker") && !line.contains("LogWriter");
                })
                .toList();
    }

    @Override
    public void close() {
        supervisors.forEach(supervisor -> supervisor.destroyForcibly().onExit().join());
        nodes.stream().skip(1).forEach(NodeProcesses::kill);
        first.close();
    }

    private ProcessBuilder command(Path node, List<String> arguments) {
        ProcessBuilder builder =
                Programs.command(Stream.concat(Stream.of(HOME.resolve("bin/storm")), arguments.stream())
                        .toArray());
        // The developer's own ~/.storm/storm.yaml would send these commands to a real cluster.
        builder.environment().put("HOME", node.toString());
        builder.environment().put("STORM_CONF_DIR", node.toString());
        return builder.directory(node.toFile());
    }
}
