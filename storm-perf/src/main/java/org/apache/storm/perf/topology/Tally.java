package org.apache.storm.perf.topology;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.zip.DataFormatException;
import org.HdrHistogram.Histogram;

/** What a trial, or one task of it, has counted. */
public final class Tally {
    /** Tuples that were due while the trial measured. */
    public static final String OFFERED = "offered";

    /** Of those, the ones that were served. */
    public static final String FINISHED = "finished";

    /** Of those, the ones that were still queued at the end. Their latency is recorded as it stood then. */
    public static final String UNFINISHED = "unfinished";

    /** Tuples that a spout saw fail or time out, warm-up included. */
    public static final String FAILED = "failed";

    /** Tuples that were served while the trial measured, whenever they were due. */
    public static final String THROUGH = "through";

    /** The most by which two hosts' clocks may be misjudged, in nanoseconds. */
    public static final String CLOCK_ERROR = "clockError";

    /** See {@link CpuWindow}; in nanoseconds, over all workers. */
    public static final String MESSAGING_CPU = "messagingCpu";

    /** The same for all of the workers' threads. */
    public static final String WORKER_CPU = "workerCpu";

    /** See {@link RecoveryTimer}; the longest, in milliseconds. */
    public static final String RECOVERY = "recovery";

    /** 1 if the workers ran stock Storm. */
    public static final String STOCK = "stock";

    /** Merged by maximum, where all other counts add up. */
    private static final Set<String> MAXIMA = Set.of(CLOCK_ERROR, RECOVERY);

    private final Histogram micros = new Histogram(3);
    private final Map<String, Long> counts = new TreeMap<>();

    public static Tally parse(String text) {
        String[] words = text.split(" ", -1);
        Tally tally = new Tally();
        try {
            ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(words[0]));
            tally.micros.add(Histogram.decodeFromCompressedByteBuffer(bytes, 0));
        } catch (DataFormatException e) {
            throw new IllegalArgumentException("not a tally: " + text, e);
        }
        for (int i = 1; i + 1 < words.length; i += 2) {
            tally.add(words[i], Long.parseLong(words[i + 1]));
        }
        return tally;
    }

    public Map<String, Long> counts() {
        return Collections.unmodifiableMap(counts);
    }

    public long get(String name) {
        return counts.getOrDefault(name, 0L);
    }

    /** Tuples that were offered and never reached the last stage. */
    public long lost() {
        return get(OFFERED) - get(FINISHED) - get(UNFINISHED);
    }

    public double millisAt(double percentile) {
        return micros.getValueAtPercentile(percentile) / 1000.0;
    }

    public void merge(Tally other) {
        micros.add(other.micros);
        other.counts.forEach((name, count) -> counts.merge(name, count, MAXIMA.contains(name) ? Math::max : Long::sum));
    }

    void recordLatency(long nanos) {
        micros.recordValue(Math.max(0, nanos / 1000));
    }

    void add(String name, long count) {
        counts.merge(name, count, Long::sum);
    }

    void atLeast(String name, long value) {
        counts.merge(name, value, Math::max);
    }

    /** One line, which {@link #parse} reads. */
    String format() {
        ByteBuffer bytes = ByteBuffer.allocate(micros.getNeededByteBufferCapacity());
        int length = micros.encodeIntoCompressedByteBuffer(bytes);
        return Base64.getEncoder().encodeToString(Arrays.copyOf(bytes.array(), length))
                + counts.entrySet().stream()
                        .map(count -> " " + count.getKey() + " " + count.getValue())
                        .collect(Collectors.joining());
    }
}
