package org.apache.storm.cli;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.ScopeType;

/** {@code storm dev-cluster}. A user has one, whichever install starts it. */
@Command(
        name = "dev-cluster",
        description = "Runs a cluster and its page in the background, on loopback: up, status or down.",
        synopsisSubcommandLabel = "(up | status | down)")
final class DevClusterCommand {
    private static final int PROMETHEUS_PORT = 9090;
    private static final int GRAFANA_PORT = 3000;
    private static final int MAX_PORT = 65_535;

    /** As init scripts say "not running". */
    private static final int NOT_RUNNING = 3;

    @ParentCommand
    private @Nullable StormCli cli;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    private final Installation node = Installation.current();
    private final Path folder = Installation.userFolder().resolve("dev-cluster");
    private final Path planFile = folder.resolve("plan.yaml");

    @Command(name = "up", description = "Starts whatever is not running. It reads no storm.yaml, but takes -c.")
    void up(
            @Option(names = "--prometheus-port", paramLabel = "PORT", description = "Default: 9090. 0 leaves it out.")
                    @Nullable
                    Integer prometheusPort,
            @Option(names = "--grafana-port", paramLabel = "PORT", description = "Default: 3000. 0 leaves it out.")
                    @Nullable
                    Integer grafanaPort)
            throws IOException {
        Map<String, Object> given = new HashMap<>();
        Settings settings = Objects.requireNonNull(cli).withoutFile(folder).checked();
        settings.origins()
                .keySet()
                .forEach(key -> given.put(key, settings.conf().get(key)));
        DevPlan asked = new DevPlan(given, port(prometheusPort, PROMETHEUS_PORT), port(grafanaPort, GRAFANA_PORT));
        boolean hasOptions = !given.isEmpty() || prometheusPort != null || grafanaPort != null;

        try (FileChannel lock = lock()) {
            lock.lock();
            Optional<DevCluster> running = saved().filter(DevCluster::hasZooKeeper);
            if (running.isPresent() && hasOptions && !DevPlan.load(planFile).equals(asked)) {
                throw new Refusal("the cluster is up with other options. Run `storm dev-cluster down` first.");
            }
            DevCluster cluster = running.isPresent() ? repair(running.get()) : startAnew(asked);
            describe(cluster);
        }
        if (!node.forUser().equals(node)) {
            System.out.println("Your commands read " + node.forUser().confDir().resolve(Settings.FILE_NAME)
                    + ". If that names another cluster, give them --config "
                    + folder.resolve(DevPlan.MASTER).resolve(Settings.FILE_NAME));
        }
    }

    @Command(name = "status", description = "Lists its programs. The exit status is 3 unless all are running.")
    int status() throws IOException {
        Optional<DevCluster> cluster = saved().filter(it ->
                it.services.stream().anyMatch(service -> service.process().isPresent()));
        if (cluster.isEmpty()) {
            long workers = DevPlan.SUPERVISORS.stream()
                    .mapToLong(name -> NodeProcesses.of(folder.resolve(name)).size())
                    .sum();
            System.out.println(
                    workers == 0
                            ? "The cluster is down. `storm dev-cluster up` starts it."
                            : "Only workers are left of the cluster. `storm dev-cluster down` ends them.");
            return NOT_RUNNING;
        }
        describe(cluster.get());
        return cluster.get().stopped().isEmpty() ? 0 : NOT_RUNNING;
    }

    @Command(name = "down", description = "Ends all that `up` started, and the workers. Its topologies are gone.")
    void down() throws IOException {
        try (FileChannel lock = lock()) {
            lock.lock();
            int ended = DevCluster.stop(folder);
            System.out.println(
                    ended == 0
                            ? "The cluster was down already."
                            : "Ended " + ended + " processes. The logs stay in " + folder + " until the next `up`.");
        }
    }

    private DevCluster repair(DevCluster cluster) throws IOException {
        List<DevService> stopped = cluster.stopped();
        cluster.requireFreePorts(stopped);
        cluster.start(stopped);
        return cluster;
    }

    private DevCluster startAnew(DevPlan plan) throws IOException {
        DevCluster.stop(folder);
        DevCluster cluster = new DevCluster(plan, node.home(), folder);
        List<DevService> all = cluster.stopped();
        cluster.requireFreePorts(all);
        DevCluster.clear(folder);
        plan.save(planFile);
        System.err.println("Starting a cluster in " + folder);
        try {
            cluster.start(all);
            return cluster;
        } catch (IOException | RuntimeException e) {
            DevCluster.stop(folder);
            throw e;
        }
    }

    private void describe(DevCluster cluster) {
        for (DevService service : cluster.services) {
            String state = service.process()
                    .map(process -> "%-14s %-23s pid %d".formatted("running", service.address(), process.pid()))
                    .or(() -> service.missing().map(how -> "%-14s %s".formatted("not installed", how)))
                    .orElseGet(() -> "%-14s `up` starts it again; its log is %s".formatted("stopped", service.log()));
            System.out.printf("%-13s %s%n", service.name(), state);
        }
    }

    private Optional<DevCluster> saved() throws IOException {
        return Files.exists(planFile)
                ? Optional.of(new DevCluster(DevPlan.load(planFile), node.home(), folder))
                : Optional.empty();
    }

    /** Two commands at once take turns. */
    private FileChannel lock() throws IOException {
        return FileChannel.open(Files.createDirectories(folder).resolve("lock"), CREATE, WRITE);
    }

    private static int port(@Nullable Integer given, int byDefault) {
        if (given != null && (given < 0 || given > MAX_PORT)) {
            throw new Refusal("a port must be from 1 to " + MAX_PORT + ", or 0 for none, but is " + given + ".");
        }
        return given == null ? byDefault : given;
    }
}
