package org.apache.storm.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.apache.commons.io.FileUtils;
import org.apache.storm.utils.BindAddress;
import org.apache.storm.utils.Utils;

/** Starts and stops the programs of a {@link DevPlan}, which outlive this one. All their files are in one folder. */
final class DevCluster {
    private static final Duration START_LIMIT = Duration.ofMinutes(2);
    private static final int POLL_MILLIS = 200;
    private static final int SHOWN_LINES = 15;

    /** In a process group of its own and deaf to SIGHUP, so that neither Ctrl-C nor a closed terminal ends it. */
    private static final String DETACH = "set -m; nohup \"$@\" >>\"$0\" 2>&1 </dev/null & echo $!";

    final List<DevService> services;
    private final Path folder;
    private final Map<DevService, Long> started = new HashMap<>();

    DevCluster(DevPlan plan, Path home, Path folder) {
        this.folder = folder;
        this.services = plan.services(home, folder);
    }

    /** The others cannot outlive ZooKeeper, which starts empty. */
    boolean hasZooKeeper() {
        return services.get(0).process().isPresent();
    }

    /** The services that are installed and not running. */
    List<DevService> stopped() {
        return services.stream()
                .filter(service ->
                        service.missing().isEmpty() && service.process().isEmpty())
                .toList();
    }

    /** Refuses before anything is started or removed. */
    void requireFreePorts(List<DevService> wanted) {
        Set<Integer> claimed = new HashSet<>();
        for (DevService service : wanted) {
            service.portsToClaim().forEach((port, option) -> {
                if (!claimed.add(port) || !isFree(port)) {
                    throw new Refusal(service.name() + " needs port " + port + ", which is in use. Stop the program"
                            + " that has it (`lsof -i :" + port + "` names it), or choose another with " + option
                            + ".");
                }
            });
        }
    }

    /** Returns once all of them serve. */
    void start(List<DevService> wanted) throws IOException {
        for (DevService service : wanted) {
            spawn(service);
            // A supervisor gives up on a Nimbus that is not there, and Nimbus needs ZooKeeper.
            if (services.indexOf(service) < 2) {
                awaitPort(service);
            }
        }
        for (DevService service : wanted) {
            awaitPort(service);
        }
        await("both supervisors to join", this::hasSupervisors);
    }

    /** Needs no plan, so it works whatever state a crash has left. Returns how many processes it ended. */
    static int stop(Path folder) {
        List<String> marks = new ArrayList<>();
        DevPlan.SUPERVISORS.forEach(node -> marks.add(NodeProcesses.markOf(folder.resolve(node))));
        new DevPlan(Map.of(), 1, 1)
                .services(folder, folder)
                .forEach(service -> marks.add(service.marks().get(0)));
        return marks.stream().distinct().mapToInt(NodeProcesses::killMarked).sum();
    }

    /** Removes the last run's state and logs. */
    static void clear(Path folder) throws IOException {
        List<String> names = new ArrayList<>(List.of(DevPlan.MASTER, DevPrometheus.NAME, DevGrafana.NAME));
        names.addAll(DevPlan.SUPERVISORS);
        for (String name : names) {
            FileUtils.deleteDirectory(folder.resolve(name).toFile());
        }
    }

    private void spawn(DevService service) throws IOException {
        ProcessBuilder builder = service.prepare();
        Files.createDirectories(outputOf(service).getParent());
        List<String> command =
                new ArrayList<>(List.of("bash", "-c", DETACH, outputOf(service).toString()));
        command.addAll(builder.command());
        String pid =
                new String(builder.command(command).start().getInputStream().readAllBytes(), UTF_8);
        started.put(service, Long.valueOf(pid.strip()));
    }

    private void awaitPort(DevService service) throws IOException {
        await(
                service.name() + " to listen on port " + service.port(),
                () -> Probes.isListening(LoopbackSettings.HOST, service.port()));
    }

    private void await(String what, BooleanSupplier done) throws IOException {
        Instant limit = Instant.now().plus(START_LIMIT);
        while (!done.getAsBoolean()) {
            Utils.sleepNoSimulation(POLL_MILLIS);
            for (Map.Entry<DevService, Long> entry : started.entrySet()) {
                DevService service = entry.getKey();
                // A zombie is alive, but has no command.
                Optional<String> command = ProcessHandle.of(entry.getValue())
                        .flatMap(it -> it.info().command());
                if (command.isEmpty()) {
                    List<String> lines = new String(Files.readAllBytes(outputOf(service)), UTF_8)
                            .lines()
                            .filter(line -> !line.matches("\\s+(at |\\.\\.\\. ).*"))
                            .toList();
                    throw new Refusal(service.name() + " ended while it was starting. Its log is " + service.log()
                            + "\n"
                            + String.join("\n", lines.subList(Math.max(0, lines.size() - SHOWN_LINES), lines.size())));
                }
            }
            if (Instant.now().isAfter(limit)) {
                throw new Refusal("gave up waiting for " + what + ". The logs are in " + folder + ".");
            }
        }
    }

    private boolean hasSupervisors() {
        Path settings = folder.resolve(DevPlan.MASTER).resolve(Settings.FILE_NAME);
        return LoopbackCluster.supervisorsOf(Utils.findAndReadConfigFile(settings.toString()))
                >= DevPlan.SUPERVISORS.size();
    }

    private static Path outputOf(DevService service) {
        return service.log().resolveSibling(service.name() + ".out");
    }

    private static boolean isFree(int port) {
        try {
            BindAddress.listen(Map.of(BindAddress.KEY, LoopbackSettings.HOST), port)
                    .close();
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
