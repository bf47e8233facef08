package org.apache.storm.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.cli.LoopbackCluster;
import org.apache.storm.cli.LoopbackSettings;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.it.topology.GatedTopology;
import org.apache.storm.utils.NimbusClient;

/** A real cluster of the built distribution, driven through {@code bin/storm}. */
final class OnCluster implements AutoCloseable {
    static final String NAME = "gated";

    final LoopbackCluster cluster;

    OnCluster(Map<String, Object> settings) throws IOException {
        // The workers live for seconds, half of which the optimizing compiler would take.
        Map<String, Object> all = new HashMap<>();
        all.put(Config.WORKER_CHILDOPTS, String.join(" ", LoopbackSettings.LIGHT_JVM));
        all.putAll(settings);
        cluster = LoopbackCluster.start(Shell.DISTRIBUTION, 3, all);
    }

    Shell.Result storm(Object... arguments) throws IOException {
        return Shell.storm(cluster.folder(), arguments);
    }

    /** Each setting as a {@code -c} option. */
    static List<String> options(String... settings) {
        return Stream.of(settings).flatMap(setting -> Stream.of("-c", setting)).toList();
    }

    Shell.Result trySubmit(GatedTopology.Edge edge, Path ledger, String... settings) throws IOException {
        return storm("jar", Shell.TEST_JAR, GatedTopology.class.getName(), NAME, edge, ledger, options(settings));
    }

    Flow submit(GatedTopology.Edge edge, Path ledger, String... settings) throws IOException {
        assertThat(trySubmit(edge, ledger, settings).succeeded()).doesNotContain("payload");
        return new Flow(ledger);
    }

    List<ProcessHandle> running(String mainClass) {
        return cluster.processes().stream()
                .filter(process -> process.info().commandLine().orElse("").contains(mainClass))
                .toList();
    }

    /** Returns when the workers are gone, so that none writes to a ledger that is being removed. */
    void killTopologies() throws Exception {
        KillOptions atOnce = new KillOptions();
        atOnce.set_wait_secs(0);
        NimbusClient.withConfiguredClient(nimbus -> {
            for (TopologySummary topology : nimbus.getTopologySummaries()) {
                nimbus.killTopologyWithOpts(topology.get_name(), atOnce);
            }
        });
        Flow.eventually().until(() -> running("daemon.worker.Worker").isEmpty());
    }

    @Override
    public void close() {
        cluster.close();
    }
}
