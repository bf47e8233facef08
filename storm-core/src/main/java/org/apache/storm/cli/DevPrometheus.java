package org.apache.storm.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FileUtils;

/** The Prometheus on the {@code PATH}, scraping the development cluster's page. */
record DevPrometheus(Path home, Path folder, int port, DevService ui) implements DevService {
    static final String NAME = "prometheus";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Map<Integer, String> portsToClaim() {
        return Map.of(port, "--prometheus-port PORT (0 leaves it out)");
    }

    @Override
    public List<String> marks() {
        return List.of("--storage.tsdb.path=" + folder.resolve("data"));
    }

    @Override
    public Path log() {
        return folder.resolve(NAME + ".out");
    }

    @Override
    public Optional<String> missing() {
        return DevService.onPath(NAME).isPresent()
                ? Optional.empty()
                : Optional.of("install the package prometheus, or see https://prometheus.io/download/");
    }

    @Override
    public ProcessBuilder prepare() throws IOException {
        FileUtils.copyDirectory(home.resolve("dev-tools").resolve(NAME).toFile(), folder.toFile());
        Path file = folder.resolve("prometheus.yml");
        Files.writeString(
                file, Files.readString(file).replace("127.0.0.1:8080", LoopbackSettings.HOST + ":" + ui.port()));
        return new ProcessBuilder(
                        DevService.onPath(NAME).orElseThrow().toString(),
                        marks().get(0),
                        "--storage.tsdb.retention.time=2d",
                        "--config.file=" + file,
                        "--web.listen-address=" + LoopbackSettings.HOST + ":" + port)
                .directory(folder.toFile());
    }
}
