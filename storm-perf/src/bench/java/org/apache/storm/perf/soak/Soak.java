package org.apache.storm.perf.soak;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.cli.Installation;
import org.apache.storm.cli.Refusal;
import org.apache.storm.perf.soak.Books.Entries;
import org.apache.storm.perf.soak.Books.Event;
import org.apache.storm.utils.Utils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code dev-tools/bench soak}. */
@Command(
        name = "soak",
        sortOptions = false,
        description = "Causes a fault every few seconds on a temporary cluster of three nodes."
                + " Exits with 1 if an id is lost, a process ends by itself, or one leaks.")
public final class Soak implements Callable<Integer> {
    static final String TOPOLOGY = "soak";

    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final int SAMPLES = 40;

    /** What a worker logs when it gives up, other than because its tasks have moved. */
    private static final Pattern CRASH =
            Pattern.compile("terminating server|Async loop died|Error when processing|Received error in thread");

    @Option(names = "--minutes", description = "Minutes of faults (${DEFAULT-VALUE}).")
    private int minutes = 20;

    @Option(names = "--seed", description = "Decides the faults (${DEFAULT-VALUE}).")
    private long seed = 1;

    @Option(names = "--out", description = "Gets a new folder with the report and all logs (${DEFAULT-VALUE}).")
    private Path out = Path.of("target/bench");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    private boolean help;

    private final List<String> problems = new ArrayList<>();
    private final Map<String, Vitals> vitals = new TreeMap<>();

    @Override
    public Integer call() throws Exception {
        if (minutes < 3) {
            throw new Refusal("--minutes must be at least 3, or nothing lives long enough to show a trend.");
        }
        // Nimbus is often away here, and its client would say so each time.
        Configurator.setAllLevels("", Level.OFF);
        Path folder =
                Files.createTempDirectory(Files.createDirectories(out), "soak-").toAbsolutePath();
        Books books = new Books(Files.createDirectory(folder.resolve("books")).toString());
        System.err.println("The cluster's logs are in " + folder);
        String report;
        try (SoakCluster cluster = new SoakCluster(Installation.current().home(), folder)) {
            Runtime.getRuntime().addShutdownHook(new Thread(cluster::close));
            start(cluster, books);
            Faults faults = new Faults(cluster, seed);
            disturb(cluster, faults, Files.createDirectory(folder.resolve("heaps")));
            books.close();
            await(() -> books.read(Event.ACKED)
                    .ids()
                    .equals(books.read(Event.EMITTED).ids()));
            findCrashes(folder);
            report = "Seed %d, %d minutes. Faults: %s%n%n%s%n%n%s"
                    .formatted(seed, minutes, faults.done, audit(books), trends());
        }
        report += "\n" + (problems.isEmpty() ? "Passed." : "Failed:\n- " + String.join("\n- ", problems)) + "\n";
        Files.writeString(folder.resolve("report.md"), report);
        System.out.print("\n" + report);
        return problems.isEmpty() ? 0 : 1;
    }

    private void start(SoakCluster cluster, Books books) throws Exception {
        for (Service server : cluster.zooKeepers) {
            server.restart();
        }
        require("ZooKeeper", () -> cluster.zooKeeperLeader().isPresent());
        for (Service daemon : Stream.concat(cluster.nimbuses.stream(), cluster.supervisors.stream())
                .toList()) {
            daemon.restart();
        }
        require(
                "the daemons",
                () -> cluster.ask(nimbus -> nimbus.getClusterInfo())
                        .filter(info -> info.get_supervisors_size() == 3 && info.get_nimbuses_size() == 2)
                        .isPresent());
        StormSubmitter.submitTopology(
                TOPOLOGY,
                Map.of(
                        Config.TOPOLOGY_WORKERS, 3,
                        Config.TOPOLOGY_ACKER_EXECUTORS, 2,
                        Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS, 10,
                        Config.TOPOLOGY_MAX_SPOUT_PENDING, 1000,
                        Config.TOPOLOGY_MIN_REPLICATION_COUNT, 2),
                SoakTopology.of(books));
        require("the topology", () -> books.read(Event.ACKED).count() > 0);
    }

    /** No Nimbus is killed in the second half, so that both live long enough to show a leak. */
    private void disturb(SoakCluster cluster, Faults faults, Path heaps) throws IOException {
        Duration length = Duration.ofMinutes(minutes);
        Instant start = Instant.now();
        Instant nextSample = start;
        ProcessHandle anchor = cluster.workers(SoakCluster.ANCHOR).get(0);
        while (Instant.now().isBefore(start.plus(length))) {
            faults.next(Instant.now().isAfter(start.plus(length.dividedBy(2))))
                    .ifPresent(kind -> System.err.printf("%tT %s%n", LocalTime.now(), kind));
            for (Service service : cluster.services()) {
                if (!service.process().isAlive()) {
                    problems.add("%s ended by itself before %tT.".formatted(service.name, LocalTime.now()));
                    service.restart();
                }
            }
            if (Instant.now().isAfter(nextSample)) {
                nextSample = nextSample.plus(length.dividedBy(SAMPLES));
                sample("worker " + SoakCluster.ANCHOR, anchor, heaps);
                for (Service daemon :
                        List.of(cluster.supervisors.get(0), cluster.nimbuses.get(0), cluster.nimbuses.get(1))) {
                    sample(daemon.name, daemon.process(), heaps);
                }
            }
        }
        if (!anchor.isAlive()) {
            problems.add("The worker on " + SoakCluster.ANCHOR + " ended.");
        }
    }

    private void sample(String name, ProcessHandle process, Path heaps) throws IOException {
        vitals.compute(
                        name,
                        (key, known) ->
                                known != null && known.process.equals(process) ? known : new Vitals(name, process))
                .sample(heaps);
    }

    private String audit(Books books) throws IOException {
        Entries emitted = books.read(Event.EMITTED);
        Entries acked = books.read(Event.ACKED);
        Entries delivered = books.read(Event.DELIVERED);
        BitSet lost = (BitSet) emitted.ids().clone();
        lost.andNot(delivered.ids());
        if (!delivered.ids().equals(emitted.ids())
                || !acked.ids().equals(emitted.ids())
                || acked.count() != emitted.count()) {
            problems.add("Not every id was delivered, and acked exactly once.");
        }
        return "Ids: %d emitted, %d acked, %d never delivered. %d replays and %d duplicates."
                .formatted(
                        emitted.count(),
                        acked.count(),
                        lost.cardinality(),
                        books.read(Event.FAILED).count(),
                        delivered.count() - delivered.ids().cardinality());
    }

    private String trends() {
        StringBuilder table = new StringBuilder(Vitals.HEADER);
        vitals.forEach((name, each) -> {
            table.append(each.row());
            if (!each.isFlat()) {
                problems.add(name + " did not stay flat.");
            }
        });
        return table.toString();
    }

    private void findCrashes(Path folder) throws IOException {
        try (Stream<Path> logs = Files.find(folder, 6, (path, attributes) -> path.endsWith("worker.log"))) {
            for (Path log : logs.toList()) {
                Files.readAllLines(log, StandardCharsets.ISO_8859_1).stream()
                        .filter(CRASH.asPredicate())
                        .forEach(line -> problems.add(folder.relativize(log) + ": " + line));
            }
        }
    }

    private static void require(String what, Callable<Boolean> started) throws Exception {
        if (!await(started)) {
            throw new Refusal("gave up waiting for " + what + " to start. The logs say more.");
        }
    }

    private static boolean await(Callable<Boolean> done) throws Exception {
        Instant limit = Instant.now().plus(PATIENCE);
        while (!done.call()) {
            if (Instant.now().isAfter(limit)) {
                return false;
            }
            Utils.sleepNoSimulation(500);
        }
        return true;
    }
}
