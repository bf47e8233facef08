package org.apache.storm.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FileUtils;

/** The installed Grafana, with settings and data of its own, showing the development cluster's Prometheus. */
record DevGrafana(Path home, Path folder, int port, DevService prometheus) implements DevService {
    static final String NAME = "grafana";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Map<Integer, String> portsToClaim() {
        return Map.of(port, "--grafana-port PORT (0 leaves it out)");
    }

    @Override
    public List<String> marks() {
        return List.of("--config=" + folder.resolve("grafana.ini"));
    }

    @Override
    public Path log() {
        return folder.resolve(NAME + ".out");
    }

    @Override
    public Optional<String> missing() {
        if (installed().isEmpty()) {
            return Optional.of("see https://grafana.com/grafana/download, and put its bin folder on the PATH");
        }
        return prometheus.missing().map(how -> "it needs Prometheus");
    }

    @Override
    public ProcessBuilder prepare() throws IOException {
        FileUtils.copyDirectory(home.resolve("dev-tools").resolve(NAME).toFile(), folder.toFile());
        Installed grafana = installed().orElseThrow();
        ProcessBuilder builder = new ProcessBuilder(
                        grafana.program.toString(), "server", marks().get(0), "--homepath=" + grafana.home)
                .directory(folder.toFile());
        // The user's own Grafana must not share its data or its address with this one.
        builder.environment().keySet().removeIf(name -> name.startsWith("GF_"));
        builder.environment()
                .putAll(Map.of(
                        "STORM_GRAFANA_DIR", folder.toString(),
                        "STORM_GRAFANA_PORT", String.valueOf(port),
                        "STORM_PROMETHEUS_URL", prometheus.address()));
        return builder;
    }

    /**
     * Its home is the folder with its {@code conf/defaults.ini}. The program in there is preferred, because the one
     * that a Linux package puts on the {@code PATH} is a script that adds the system's settings.
     */
    private static Optional<Installed> installed() {
        Optional<Path> onPath = DevService.onPath(NAME).map(DevGrafana::real);
        List<Path> homes = new ArrayList<>();
        onPath.ifPresent(program -> homes.addAll(List.of(
                program.resolve("../..").normalize(),
                program.resolve("../../share/grafana").normalize())));
        homes.add(Path.of("/usr/share/grafana"));
        return homes.stream()
                .filter(home -> Files.exists(home.resolve("conf/defaults.ini")))
                .findFirst()
                .flatMap(home -> Optional.of(home.resolve("bin/grafana"))
                        .filter(Files::isExecutable)
                        .or(() -> onPath)
                        .map(program -> new Installed(program, home)));
    }

    private static Path real(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private record Installed(Path program, Path home) {}
}
