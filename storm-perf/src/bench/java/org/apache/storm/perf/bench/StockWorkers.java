package org.apache.storm.perf.bench;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.cli.Installation;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.perf.topology.Trial;
import org.apache.storm.utils.Utils;

/**
 * Runs a trial on stock workers of our cluster, so that both sides take turns in one run. A supervisor picks a worker's
 * classpath by the topology's major and minor version, which cannot tell stock from ours; so the trial claims an older
 * one, and that is mapped to the stock jars.
 */
record StockWorkers(Trial trial, Path confDir) implements Trial {
    private static final String CLAIMED_VERSION = "2.0.0";

    static Map<String, Object> clusterSettings() throws IOException {
        try (Stream<Path> jars = Files.list(Installation.current().home().resolve("lib-worker"))) {
            String classpath = jars.map(StockWorkers::stockOrSame).collect(Collectors.joining(File.pathSeparator));
            return Map.of(Config.SUPERVISOR_WORKER_VERSION_CLASSPATH_MAP, Map.of(CLAIMED_VERSION, classpath));
        }
    }

    /** The build fetches stock's client, shaded libraries and Kryo. */
    private static String stockOrSame(Path jar) {
        Path stock = Path.of(
                System.getProperty("stock.jars"), jar.getFileName().toString().replaceFirst("-\\d.*", ".jar"));
        return (Files.exists(stock) ? stock : jar).toString();
    }

    @Override
    public String label() {
        return trial.label();
    }

    @Override
    public int warmupSeconds() {
        return trial.warmupSeconds();
    }

    @Override
    public int seconds() {
        return trial.seconds();
    }

    @Override
    public Map<String, Object> settings() {
        Map<String, Object> settings = new HashMap<>(trial.settings());
        settings.put(Config.TOPOLOGY_CLASSPATH, confDir.toString());
        // Nimbus gives a topology of another version that version's defaults, and Trident looks for ZooKeeper there.
        Map<String, Object> cluster = Utils.readStormConfig();
        for (String key : List.of(Config.STORM_ZOOKEEPER_SERVERS, Config.STORM_ZOOKEEPER_PORT)) {
            settings.put(key, cluster.get(key));
        }
        return settings;
    }

    @Override
    public StormTopology topology() {
        StormTopology topology = trial.topology();
        topology.set_storm_version(CLAIMED_VERSION);
        return topology;
    }
}
