package org.apache.storm.spam.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.cli.Refusal;
import org.apache.storm.spam.Commands;
import org.apache.storm.spam.MonitorOptions;
import org.apache.storm.spam.Wiring;
import org.apache.storm.spam.store.Database;
import org.apache.storm.spam.store.DatabaseSettings;
import org.apache.storm.spam.text.Printable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs the topology in this process, over what is in the folders now. */
@Command(
        name = "scan",
        description = "Reads what is new in the provinces' folders, and lists the users whose messages hold a keyword.",
        sortOptions = false)
public final class Scan implements Callable<Integer> {
    private final Tally tally = Tally.INSTANCE;
    private final PrintWriter out = new PrintWriter(System.out, false, UTF_8);
    private final PrintWriter err = new PrintWriter(System.err, true, UTF_8);

    @Option(names = "--state", paramLabel = "DIR2", description = "Holds the rows and the progress (${DEFAULT-VALUE}).")
    private Path stateFolder = Path.of("spam-state");

    @Option(names = "--all", description = "Also lists what earlier scans found.")
    private boolean all;

    @Mixin
    private MonitorOptions options;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this text.")
    boolean help;

    public static void main(String[] args) {
        // All that matters is on disk by then, and Storm would take seconds to stop.
        Runtime.getRuntime().halt(Commands.run(new Scan(), args));
    }

    @Override
    public Integer call() throws Exception {
        Path folder = stateFolder.toAbsolutePath().normalize();
        List<Path> provinces = options.folders(folder);
        DatabaseSettings settings = DatabaseSettings.embedded(folder);
        Wiring wiring = new Wiring(options, provinces, settings, true);
        State state = new State(folder, provinces);
        // Before anything logs.
        System.setProperty("spam.log", state.log().toString());
        System.setProperty("java.io.tmpdir", state.scratch().toString());
        try {
            noteStrayFiles();
            provinces.forEach(province -> tally.expect(province.toString()));
            err.println("Scanning " + provinces.size() + (provinces.size() == 1 ? " folder" : " folders") + " in "
                    + Printable.of(options.directory().toString()));
            Database database = new Database(settings);
            start(wiring, database, state.scratch());
            Sweeper.start();
            awaitEnd();
            report(database, all ? LocalDate.EPOCH.atStartOfDay() : state.unlistedSince());
            if (out.checkError()) {
                throw new Refusal("cannot write to standard output. The next scan lists these users again.");
            }
            state.listed();
            return tally.problems.isEmpty() ? 0 : 1;
        } finally {
            state.release();
        }
    }

    private void noteStrayFiles() throws IOException {
        try (Stream<Path> entries = Files.list(options.directory())) {
            entries.filter(entry ->
                            Files.isRegularFile(entry) && !entry.toFile().isHidden())
                    .findAny()
                    .ifPresent(file -> err.println("Files outside the provinces' folders are not read, such as "
                            + Printable.of(file.toString())));
        }
    }

    /** Hibernate and Storm each take a while to load, so they load side by side. */
    private void start(Wiring wiring, Database database, Path scratch) throws Exception {
        // SLF4J complains if two threads set it up.
        LoggerFactory.getILoggerFactory();
        FutureTask<Boolean> opened = new FutureTask<>(database::open, true);
        new Thread(opened, "open-database").start();
        Config config = Wiring.config();
        // No tuple is lost within one process, and a replay would be counted twice.
        config.put(Config.TOPOLOGY_ENABLE_MESSAGE_TIMEOUTS, false);
        LoneWorker.start(wiring.build(1, tally), config, scratch);
        opened.get();
    }

    /** Rewrites one line on a terminal, and adds a line each time elsewhere. */
    private void awaitEnd() throws InterruptedException, ExecutionException {
        boolean terminal = Boolean.getBoolean("spam.terminal");
        try {
            while (!ended(terminal ? 250 : 2000)) {
                err.printf(terminal ? "\r%s\033[K" : "%s%n", tally.progress());
            }
        } finally {
            err.printf(terminal ? "\r%s\033[K%n" : "%s%n", tally.progress());
        }
    }

    private boolean ended(int millis) throws InterruptedException, ExecutionException {
        try {
            return tally.end.get(millis, TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            return false;
        }
    }

    private void report(Database database, LocalDateTime since) {
        database.transact(session -> session.doReturningWork(connection -> {
            Report.rejections(connection, since, err);
            Report.users(connection, since, out);
            return connection;
        }));
        out.flush();
        database.shutDownEmbedded();
        tally.unfinished.forEach(
                file -> err.println(Printable.of(file) + " is still being written. The next scan reads the rest."));
        tally.problems.forEach(problem -> err.println("scan: " + Printable.of(problem)));
        out.println(tally.summary());
    }
}
