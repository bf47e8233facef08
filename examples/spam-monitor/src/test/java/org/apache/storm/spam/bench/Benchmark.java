package org.apache.storm.spam.bench;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.storm.Config;
import org.apache.storm.spam.it.Cluster;
import org.apache.storm.spam.it.Inputs;
import org.apache.storm.spam.it.MariaDb;
import org.apache.storm.spam.it.Programs;

/** Takes the README's figures, one run for each call. Every run checks its count of rows. */
public final class Benchmark {
    private static final List<String> PROVINCES = List.of("591", "592");
    private static final int MILLION = 1_000_000;
    private static final int EVERY = 100;
    private static final int SLOW_MILLIS = 20;
    private static final String PASSWORD = "only-for-this-benchmark";

    private final Path folder;
    private final Path input;

    private Benchmark(Path folder) {
        this.folder = folder;
        input = folder.resolve("input");
    }

    public static void main(String[] args) throws Exception {
        Benchmark benchmark = new Benchmark(Files.createTempDirectory("spam-bench"));
        try {
            switch (args.length == 0 ? "" : args[0]) {
                case "scan" ->
                    benchmark.scan(Integer.parseInt(args[1]), args.length > 2 ? Integer.parseInt(args[2]) : 2);
                case "cluster" -> benchmark.cluster(Integer.parseInt(args[1]));
                case "jitter-aware", "shuffle" -> benchmark.slowWriter(args[0]);
                default ->
                    System.err.println("bench scan MILLIONS [KEYWORDS] | cluster MILLIONS | jitter-aware | shuffle");
            }
        } finally {
            FileUtils.deleteDirectory(benchmark.folder.toFile());
        }
    }

    private void scan(int millions, int keywords) throws Exception {
        generate("input", millions);
        Random random = new Random(1);
        Stream<String> others = Stream.generate(
                () -> random.ints(8, 'a', 'z' + 1).mapToObj(Character::toString).collect(Collectors.joining()));
        Path words = Files.write(
                folder.resolve("keywords"),
                Stream.concat(Stream.of("racketeer", "Bad"), others)
                        .limit(keywords)
                        .toList());
        Path out = folder.resolve("out");
        long start = System.nanoTime();
        Process scan = Programs.command(
                        Programs.SCAN, input, "--state", folder.resolve("state"), "--keywords-file", words)
                .redirectOutput(out.toFile())
                .redirectError(Redirect.DISCARD)
                .start();
        long peak = 0;
        while (!scan.waitFor(50, TimeUnit.MILLISECONDS)) {
            peak = Math.max(peak, peakMegabytes(scan.toHandle()));
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        int lines = millions * MILLION;
        require(Files.readString(out).endsWith("lines=" + lines + " matched=" + lines / EVERY + " rejected=0\n"));
        System.out.printf(
                "scan, %dM lines, %d keywords: %.1f s, %,.0f lines/s, %d MB%n",
                millions, keywords, seconds, lines / seconds, peak);
    }

    private void cluster(int millions) throws Exception {
        generate(".timed", millions);
        try (MariaDb db = new MariaDb(folder.resolve("db"), PASSWORD);
                Cluster cluster = new Cluster(Map.of())) {
            cluster.submit(input, MariaDb.url(db.port), passwordOption());
            db.awaitReaders(PROVINCES.size());
            double seconds = deliver(db, "timed", millions);
            System.out.printf(
                    "cluster, %dM lines: %.1f s, %,.0f lines/s, workers of %s MB%n",
                    millions,
                    seconds,
                    millions * MILLION / seconds,
                    cluster.workers().stream().map(Benchmark::peakMegabytes).toList());
        }
    }

    private void slowWriter(String grouping) throws Exception {
        Map<String, Integer> millions = Map.of("warm-up", 4, "healthy", 3, "slow", 3);
        for (Map.Entry<String, Integer> phase : millions.entrySet()) {
            generate("." + phase.getKey(), phase.getValue());
        }
        Path acks = Files.createDirectory(folder.resolve("acks"));
        Map<String, Object> settings = Map.of(
                "topology.jitter.enable",
                grouping.equals("jitter-aware"),
                Config.TOPOLOGY_STATS_SAMPLE_RATE,
                1.0,
                Config.TOPOLOGY_AUTO_TASK_HOOKS,
                new ArrayList<>(List.of(AckLog.class.getName())),
                Config.TOPOLOGY_CLASSPATH,
                Path.of("target/test-classes").toAbsolutePath().toString(),
                AckLog.FOLDER,
                acks.toString());
        try (MariaDb db = new MariaDb(folder.resolve("db"), PASSWORD);
                SlowLink link = new SlowLink(db.port);
                Cluster cluster = new Cluster(settings)) {
            cluster.submit(input, MariaDb.url(link.port()), passwordOption(), "--writers=4");
            db.awaitReaders(PROVINCES.size());
            for (String phase : List.of("warm-up", "healthy", "slow")) {
                link.delay(phase.equals("slow") ? SLOW_MILLIS : 0);
                long start = System.currentTimeMillis();
                double seconds = deliver(db, phase, millions.get(phase));
                List<Long> times = latencies(acks, start);
                System.out.printf(
                        "%s, %s: %,.0f lines/s, p50 %d ms, p99 %d ms, of %d blocks%n",
                        grouping,
                        phase,
                        millions.get(phase) * MILLION / seconds,
                        times.get(times.size() / 2),
                        times.get(times.size() * 99 / 100),
                        times.size());
            }
        }
    }

    private void generate(String name, int millions) throws IOException {
        for (String province : PROVINCES) {
            Inputs.write(input.resolve(province).resolve(name), millions * MILLION / PROVINCES.size(), EVERY);
        }
    }

    /** Returns the seconds from the files' arrival until their last row is committed. */
    private double deliver(MariaDb db, String name, int millions) throws Exception {
        long rows = db.rows() + millions * MILLION / EVERY;
        long bytes = db.doneBytes();
        for (String province : PROVINCES) {
            Path files = input.resolve(province);
            bytes += Files.size(Files.move(files.resolve("." + name), files.resolve(name)));
        }
        long start = System.nanoTime();
        long all = bytes;
        // Counting rows is costly, so it starts when the readers are at their last megabytes.
        Programs.await("the readers", () -> db.number("SELECT COALESCE(SUM(seen_bytes), 0) FROM SpamFiles") == all);
        Programs.await("the rows", () -> db.rows() >= rows);
        double seconds = (System.nanoTime() - start) / 1e9;
        Programs.await("the acks", () -> db.doneBytes() == all);
        require(db.rows() == rows);
        return seconds;
    }

    private String passwordOption() throws IOException {
        return "--password-file=" + Files.writeString(folder.resolve("password"), PASSWORD);
    }

    private static List<Long> latencies(Path acks, long since) throws IOException {
        List<String> lines = new ArrayList<>();
        for (File file : acks.toFile().listFiles()) {
            lines.addAll(Files.readAllLines(file.toPath()));
        }
        return lines.stream()
                .map(line -> line.split(" "))
                .filter(ack -> Long.parseLong(ack[0]) >= since)
                .map(ack -> Long.valueOf(ack[1]))
                .sorted()
                .toList();
    }

    /** Of resident memory; 0 once the process has ended. */
    private static long peakMegabytes(ProcessHandle process) {
        try {
            return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                    .filter(line -> line.startsWith("VmHWM"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
                    .sum();
        } catch (IOException e) {
            return 0;
        }
    }

    private static void require(boolean rightCount) {
        if (!rightCount) {
            throw new IllegalStateException("The count of rows is wrong");
        }
    }
}
