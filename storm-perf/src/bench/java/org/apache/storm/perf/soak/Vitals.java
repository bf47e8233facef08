package org.apache.storm.perf.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One JVM's live heap, threads and file handles over its life. */
final class Vitals {
    static final String HEADER =
            "| Process | Samples | Live heap, kB | Threads | File handles |\n|---|---|---|---|---|\n";

    private static final Pattern TOTAL = Pattern.compile("Total +\\d+ +(\\d+)");

    /** The signal with which jcmd attaches ends a process that is not yet a running JVM. */
    private static final Duration STARTED = Duration.ofSeconds(20);

    private static final long HEAP_SLACK_KB = 1000;

    /** Peers come and go, each with a connection or a thread. */
    private static final long COUNT_SLACK = 3;

    final ProcessHandle process;

    private final String name;
    private final Instant since = Instant.now();
    private final List<Long> heap = new ArrayList<>();
    private final List<Long> threads = new ArrayList<>();
    private final List<Long> handles = new ArrayList<>();

    Vitals(String name, ProcessHandle process) {
        this.name = name;
        this.process = process;
    }

    /** Causes a full collection. Keeps each histogram of the heap in {@code folder}, to show what grew. */
    void sample(Path folder) throws IOException {
        if (!process.isAlive() || Instant.now().isBefore(since.plus(STARTED))) {
            return;
        }
        String jcmd = Path.of(System.getProperty("java.home"), "bin/jcmd").toString();
        Process asking = new ProcessBuilder(jcmd, "-J-XX:TieredStopAtLevel=1", "" + process.pid(), "GC.class_histogram")
                .redirectErrorStream(true)
                .start();
        String histogram = new String(asking.getInputStream().readAllBytes(), UTF_8);
        // Only a JVM that exits by itself would remove this.
        Path.of("/tmp/.java_pid" + process.pid()).toFile().deleteOnExit();
        Matcher total = TOTAL.matcher(histogram);
        if (total.find() && process.isAlive()) {
            heap.add(Long.parseLong(total.group(1)) / 1000);
            threads.add(count("task"));
            handles.add(count("fd"));
            Files.writeString(folder.resolve(name + " " + process.pid() + " heap " + heap.size()), histogram);
        }
    }

    boolean isFlat() {
        return heap.size() >= Trend.LEAST_SAMPLES
                && Trend.of(heap).isFlat(HEAP_SLACK_KB)
                && Trend.of(threads).isFlat(COUNT_SLACK)
                && Trend.of(handles).isFlat(COUNT_SLACK);
    }

    String row() {
        return "| %s | %d | %s | %s | %s |%n".formatted(name, heap.size(), cell(heap), cell(threads), cell(handles));
    }

    private static String cell(List<Long> samples) {
        if (samples.size() < Trend.LEAST_SAMPLES) {
            return "too few samples";
        }
        Trend trend = Trend.of(samples);
        return trend.early() + " to " + trend.late();
    }

    private long count(String what) throws IOException {
        try (Stream<Path> entries = Files.list(Path.of("/proc/" + process.pid(), what))) {
            return entries.count();
        }
    }
}
