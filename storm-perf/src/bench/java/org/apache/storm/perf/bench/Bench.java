package org.apache.storm.perf.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.apache.storm.cli.Installation;
import org.apache.storm.cli.LoopbackCluster;
import org.apache.storm.cli.Refusal;
import org.apache.storm.perf.Programs;
import org.apache.storm.perf.Progress;
import org.apache.storm.perf.TrialRunner;
import org.apache.storm.perf.soak.Soak;
import org.apache.storm.perf.topology.Tally;
import org.apache.storm.perf.topology.Trial;
import org.apache.storm.thrift.TException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code dev-tools/bench}. */
@Command(
        name = "dev-tools/bench",
        sortOptions = false,
        subcommands = Soak.class,
        description = "Runs the benchmark on a temporary cluster. Exits with 1 if a target is missed.")
public final class Bench implements Callable<Integer> {
    @Option(
            names = "--suite",
            split = ",",
            paramLabel = "SUITE",
            description = "${COMPLETION-CANDIDATES} (default: all).")
    private List<Suite> suites = List.of(Suite.values());

    @Option(names = "--case", paramLabel = "REGEX", description = "Only the cases whose name contains this.")
    private Pattern cases = Pattern.compile("");

    @Option(names = "--policy", paramLabel = "REGEX", description = "Only the columns whose name contains this.")
    private Pattern policies = Pattern.compile("");

    @Option(
            names = "--runs",
            description = "Runs of each (${DEFAULT-VALUE}). A peer that is far behind the best runs once.")
    private int runs = 3;

    @Option(names = "--duration", description = "Seconds of measuring (${DEFAULT-VALUE}).")
    private int seconds = 20;

    @Option(names = "--warmup", description = "Seconds of load before that (${DEFAULT-VALUE}).")
    private int warmup = 8;

    @Option(names = "--out", description = "The folder for the table, the JSON and the plot (${DEFAULT-VALUE}).")
    private Path out = Path.of("target/bench");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    private boolean help;

    private final Results results = new Results();

    public static void main(String[] args) {
        Programs.run(new Bench(), args);
    }

    @Override
    public Integer call() throws Exception {
        if (Math.min(runs, Math.min(seconds, warmup)) < 1) {
            throw new Refusal("--runs, --duration and --warmup must be at least 1.");
        }
        List<Check> checks = Checks.all(warmup, seconds).stream()
                .filter(check -> suites.contains(check.suite())
                        && cases.matcher(check.name()).find())
                .sorted(Comparator.comparing(Check::suite))
                .toList();
        if (checks.isEmpty() && !suites.contains(Suite.JMH) && !suites.contains(Suite.SIMULATION)) {
            throw new Refusal("no case matches '" + cases + "'. docs/benchmark.md names them all.");
        }
        Report report = new Report(checks, results);
        if (!checks.isEmpty()) {
            runOnCluster(checks, report);
        }
        boolean met = checks.stream().allMatch(check -> Double.isNaN(results.score(check)) || results.isMet(check));
        if (suites.contains(Suite.JMH)) {
            Microbenchmarks micro = Microbenchmarks.run();
            report.add(Suite.JMH, micro.rows());
            met &= micro.isMet();
        }
        if (suites.contains(Suite.SIMULATION)) {
            report.add(Suite.SIMULATION, LargeCluster.simulate());
        }
        report.write(out);
        List<Check> plotted = checks.stream()
                .filter(check -> check.figure() == Figure.P99
                        && check.suite() == checks.get(0).suite())
                .toList();
        if (!plotted.isEmpty()) {
            Plot.write(plotted, results, out.resolve("latency.png"));
        }
        System.out.print("\n" + report.markdown() + "Written to " + out + "\n");
        return met ? 0 : 1;
    }

    /** Round by round, so that a slow spell of the machine falls on every contender alike. */
    private void runOnCluster(List<Check> checks, Report report) throws IOException, TException {
        Map<String, Object> settings = StockWorkers.clusterSettings();
        try (LoopbackCluster cluster =
                LoopbackCluster.start(Installation.current().home(), 3, settings)) {
            System.err.println("The cluster's logs are in " + cluster.folder() + " until the end.");
            for (int run = 1; run <= runs; run++) {
                for (Check check : checks) {
                    List<Contender> order = new ArrayList<>(check.contenders());
                    Collections.rotate(order, run - 1);
                    for (Contender contender : order) {
                        if (results.of(contender).size() < run
                                && policies.matcher(contender.name()).find()
                                && !results.isFarBehind(check, contender)) {
                            String step = "[run %d/%d, case %d/%d] %s, %s"
                                    .formatted(
                                            run,
                                            runs,
                                            checks.indexOf(check) + 1,
                                            checks.size(),
                                            check.name(),
                                            contender.name());
                            runOnce(check, contender, cluster, new Progress(step));
                            report.write(out);
                        }
                    }
                }
            }
        }
    }

    private void runOnce(Check check, Contender contender, LoopbackCluster cluster, Progress progress)
            throws TException {
        Trial trial = contender.trial();
        Tally tally = TrialRunner.run(contender.stock() ? new StockWorkers(trial, cluster.folder()) : trial, progress);
        if (contender.stock() != (tally.get(Tally.STOCK) == 1)) {
            throw new IllegalStateException(contender + " ran on the wrong jar");
        }
        results.add(contender, tally);
        double value = check.figure().value.applyAsDouble(trial, tally);
        progress.finish(String.format(Locale.ROOT, "%.2f (%s)", value, check.figure().unit));
    }
}
