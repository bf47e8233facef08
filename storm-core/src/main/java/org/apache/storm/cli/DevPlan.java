package org.apache.storm.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.storm.Config;
import org.apache.storm.DaemonConfig;
import org.apache.storm.utils.ObjectReader;
import org.apache.storm.utils.Utils;
import org.yaml.snakeyaml.Yaml;

/**
 * What the development cluster consists of. It is saved when the cluster starts, so that later commands find the same.
 *
 * @param settings what was given with {@code -c}
 * @param prometheusPort 0 for no Prometheus, and then no Grafana either
 * @param grafanaPort 0 for no Grafana
 */
record DevPlan(Map<String, Object> settings, int prometheusPort, int grafanaPort) {
    static final String MASTER = "master";
    static final List<String> SUPERVISORS = List.of("supervisor-1", "supervisor-2");

    /** Storm's four default slots for the first supervisor, and the next four for the second. */
    private static final List<Integer> SLOTS =
            IntStream.range(6700, 6708).boxed().toList();

    private static final List<String> PORTS = List.of(
            Config.STORM_ZOOKEEPER_PORT,
            Config.NIMBUS_THRIFT_PORT,
            Config.DRPC_PORT,
            Config.DRPC_INVOCATIONS_PORT,
            DaemonConfig.UI_PORT);

    static DevPlan load(Path file) throws IOException {
        List<Object> saved = new Yaml().load(Files.readString(file));
        Map<String, Object> settings = new HashMap<>();
        ((Map<?, ?>) saved.get(0)).forEach((key, value) -> settings.put(key.toString(), value));
        return new DevPlan(settings, (Integer) saved.get(1), (Integer) saved.get(2));
    }

    void save(Path file) throws IOException {
        Files.writeString(file, new Yaml().dump(List.of(settings, prometheusPort, grafanaPort)));
    }

    /** In the order in which they start. */
    List<DevService> services(Path home, Path folder) {
        Map<String, Object> conf = Utils.merge(Utils.readDefaultConfig(), settings);
        Installation master = new Installation(home, folder.resolve(MASTER));
        Map<String, Object> own = new HashMap<>(settings);
        PORTS.forEach(key -> own.put(key, conf.get(key)));

        List<DevService> services = new ArrayList<>();
        services.add(new DevDaemon("zookeeper", Daemon.DEV_ZOOKEEPER, master, own, Config.STORM_ZOOKEEPER_PORT));
        services.add(new DevDaemon("nimbus", Daemon.NIMBUS, master, own, Config.NIMBUS_THRIFT_PORT));
        List<?> slots = settings.get(DaemonConfig.SUPERVISOR_SLOTS_PORTS) instanceof List<?> given ? given : SLOTS;
        for (int i = 0; i < SUPERVISORS.size(); i++) {
            Map<String, Object> node = new HashMap<>(own);
            node.put(Config.SUPERVISOR_THRIFT_PORT, ObjectReader.getInt(conf.get(Config.SUPERVISOR_THRIFT_PORT)) + i);
            node.put(
                    DaemonConfig.SUPERVISOR_SLOTS_PORTS,
                    new ArrayList<>(slots.subList(i * slots.size() / 2, (i + 1) * slots.size() / 2)));
            Installation installation = new Installation(home, folder.resolve(SUPERVISORS.get(i)));
            services.add(new DevDaemon(
                    SUPERVISORS.get(i), Daemon.SUPERVISOR, installation, node, Config.SUPERVISOR_THRIFT_PORT));
        }
        DevDaemon ui = new DevDaemon("ui", Daemon.UI, master, own, DaemonConfig.UI_PORT);
        services.add(ui);
        if (prometheusPort > 0) {
            DevPrometheus prometheus = new DevPrometheus(home, folder.resolve(DevPrometheus.NAME), prometheusPort, ui);
            services.add(prometheus);
            if (grafanaPort > 0) {
                services.add(new DevGrafana(home, folder.resolve(DevGrafana.NAME), grafanaPort, prometheus));
            }
        }
        return services;
    }
}
