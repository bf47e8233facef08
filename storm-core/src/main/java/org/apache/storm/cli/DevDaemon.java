package org.apache.storm.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.DaemonConfig;
import org.apache.storm.utils.ObjectReader;
import org.apache.storm.utils.Utils;

/** One of Storm's daemons in the development cluster. Its node's folder is {@code installation}'s of settings. */
record DevDaemon(String name, Daemon daemon, Installation installation, Map<String, Object> settings, String portKey)
        implements DevService {
    @Override
    public int port() {
        return ObjectReader.getInt(settings.get(portKey));
    }

    @Override
    public Map<Integer, String> portsToClaim() {
        Map<Integer, String> ports = new LinkedHashMap<>(Map.of(port(), "-c " + portKey + "=PORT"));
        // Workers outlive a supervisor that crashed, and the next one adopts them.
        if (daemon == Daemon.SUPERVISOR
                && NodeProcesses.of(installation.confDir()).isEmpty()
                && settings.get(DaemonConfig.SUPERVISOR_SLOTS_PORTS) instanceof List<?> slots) {
            slots.forEach(slot ->
                    ports.put(ObjectReader.getInt(slot), "-c " + DaemonConfig.SUPERVISOR_SLOTS_PORTS + "=[PORT,...]"));
        }
        return ports;
    }

    @Override
    public List<String> marks() {
        return List.of(NodeProcesses.markOf(installation.confDir()), "-Ddaemon.name=" + daemon.label + " ");
    }

    @Override
    public Path log() {
        return installation.confDir().resolve("logs").resolve(daemon.label + ".log");
    }

    @Override
    public ProcessBuilder prepare() throws IOException {
        Path file = new LoopbackSettings(1, 0, settings).writeNode(installation.confDir(), LoopbackSettings.HOST);
        Map<String, Object> conf = Utils.merge(Utils.readDefaultConfig(), Utils.findAndReadConfigFile(file.toString()));
        return Launcher.inOwnFolder(installation, conf, daemon);
    }

    @Override
    public String address() {
        return daemon == Daemon.UI ? DevService.super.address() : LoopbackSettings.HOST + ":" + port();
    }
}
