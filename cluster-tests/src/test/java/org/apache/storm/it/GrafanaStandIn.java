package org.apache.storm.it;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;

/** Is installed like Grafana, notes how it was started, and listens. It shows nothing of Grafana itself. */
final class GrafanaStandIn {
    private GrafanaStandIn() {}

    /** Returns the file in which it notes its arguments and its Prometheus. */
    static Path install(Path home) throws IOException {
        Files.createFile(Files.createDirectories(home.resolve("conf")).resolve("defaults.ini"));
        Path notes = home.resolve("started");
        Path program =
                Files.writeString(Files.createDirectories(home.resolve("bin")).resolve("grafana"), """
                #!/bin/sh
                echo "$@" "$STORM_PROMETHEUS_URL" >'%s'
                java -XX:-UsePerfData -cp '%s' %s "$STORM_GRAFANA_PORT"
                exit 1
                """.formatted(
                                notes, Shell.TEST_JAR, GrafanaStandIn.class.getName()));
        Shell.run("chmod", "+x", program).succeeded();
        return notes;
    }

    public static void main(String[] args) throws IOException {
        try (ServerSocket server = new ServerSocket(Integer.parseInt(args[0]), 0, InetAddress.getLoopbackAddress())) {
            while (true) {
                server.accept().close();
            }
        }
    }
}
