package org.apache.storm.jitter.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.storm.cluster.ClusterUtils;
import org.apache.storm.generated.ClusterWorkerHeartbeat;
import org.apache.storm.generated.ExecutorInfo;
import org.apache.storm.jitter.measure.TaskEstimate;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.Test;

class ReportCodecTest {
    /** For inputs of under a kilobyte. Most of it is room for the JVM, which links code on its first use. */
    private static final long CAP_BYTES = 1 << 20;

    @Property(seed = "1", tries = 300)
    void aReportSurvivesAHeartbeatAsZooKeeperStoresIt(@ForAll("reports") WorkerReport report) {
        ClusterWorkerHeartbeat beat = new ClusterWorkerHeartbeat("topology", new HashMap<>(), 1, 1);
        assertThat(HeartbeatEntry.get(beat)).isEmpty();
        HeartbeatEntry.put(beat, ReportCodec.encode(report));

        ClusterWorkerHeartbeat read = Utils.deserialize(Utils.serialize(beat), ClusterWorkerHeartbeat.class);
        assertThat(HeartbeatEntry.get(read).map(ReportCodec::decode)).contains(report);
        List<ExecutorInfo> assigned = List.of(new ExecutorInfo(-1, -1), new ExecutorInfo(1, 1));
        assertThat(ClusterUtils.convertExecutorBeats(assigned, read)).isEmpty();
    }

    @Property(seed = "2", tries = 100)
    void aReportThatIsCutShortIsRefused(@ForAll("reports") WorkerReport report) {
        byte[] bytes = ReportCodec.encode(report);
        for (int length = 0; length < bytes.length; length++) {
            byte[] part = Arrays.copyOf(bytes, length);
            assertThatIllegalArgumentException().isThrownBy(() -> ReportCodec.decode(part));
        }
    }

    @Property(seed = "3", tries = 2000)
    void aDamagedReportIsRefusedOrValid(@ForAll("reports") WorkerReport report, @ForAll int at, @ForAll byte value) {
        byte[] bytes = ReportCodec.encode(report);
        bytes[Math.floorMod(at, bytes.length)] = value;
        WorkerReport decoded;
        try {
            decoded = ReportCodec.decode(bytes);
        } catch (IllegalArgumentException refused) {
            assertThat(refused).message().isNotBlank();
            return;
        }
        assertThat(ReportCodec.decode(ReportCodec.encode(decoded))).isEqualTo(decoded);
    }

    /** The cap is on what the thread allocates, so it holds whatever the heap's size. */
    @Property(seed = "4", tries = 200)
    void fuzzedBytesAreRefusedOrValidWithinAMemoryCap(@ForAll("reports") WorkerReport report, @ForAll long seed) {
        Random random = new Random(seed);
        ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        byte[] valid = ReportCodec.encode(report);
        for (int i = 0; i < 200; i++) {
            byte[] bytes = mutate(valid, random);
            long before = thread.getCurrentThreadAllocatedBytes();
            WorkerReport decoded = decodeOrRefuse(bytes);
            assertThat(thread.getCurrentThreadAllocatedBytes() - before).isBetween(1L, CAP_BYTES);
            if (decoded != null) {
                assertThat(ReportCodec.decode(ReportCodec.encode(decoded))).isEqualTo(decoded);
            }
        }
    }

    private static WorkerReport decodeOrRefuse(byte[] bytes) {
        try {
            return ReportCodec.decode(bytes);
        } catch (IllegalArgumentException refused) {
            return null;
        }
    }

    /** Cuts or extends the bytes, and overwrites a few stretches with noise or with a large varint. */
    private static byte[] mutate(byte[] valid, Random random) {
        byte[] bytes = Arrays.copyOf(valid, random.nextBoolean() ? valid.length : 1 + random.nextInt(2 * valid.length));
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            byte[] stretch = {-1, -1, -1, -1, (byte) random.nextInt(8)};
            if (random.nextBoolean()) {
                random.nextBytes(stretch);
            }
            int at = random.nextInt(bytes.length);
            System.arraycopy(stretch, 0, bytes, at, Math.min(stretch.length, bytes.length - at));
        }
        return bytes;
    }

    @Test
    void readsTheFirstFormatAsItIsStoredAndIgnoresWhatIsAppended() {
        String stored = "01056275696c640300000000000000040000000000000080ade20401"
                + "07010000803f00c096b102000000f04100000000000100000000";
        assertThat(HexFormat.of().formatHex(ReportCodec.encode(Reports.report(3, 4, 10))))
                .isEqualTo(stored);
        assertThat(ReportCodec.decode(HexFormat.of().parseHex(stored + "ffff"))).isEqualTo(Reports.report(3, 4, 10));
    }

    @Test
    void namesAnUnknownFormat() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ReportCodec.decode(new byte[] {9, 0}))
                .withMessage("its format is 9, and this build reads 1");
    }

    @Test
    void doesNotBelieveALength() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ReportCodec.decode(HexFormat.of().parseHex("01ffffffff07")))
                .withMessageContaining("beyond its end");
    }

    @Provide
    Arbitrary<WorkerReport> reports() {
        Arbitrary<Long> nanos = Arbitraries.longs().greaterOrEqual(0);
        Arbitrary<Integer> counts = Arbitraries.integers().greaterOrEqual(0);
        Arbitrary<Float> rates = Arbitraries.floats().between(0, 1e9f);
        Arbitrary<TaskEstimate.Service> services = Combinators.combine(
                        nanos, nanos, rates, nanos, Arbitraries.floats().between(0, 1))
                .as(TaskEstimate.Service::new);
        Arbitrary<TaskEstimate.Queue> queues = Combinators.combine(
                        Arbitraries.of(true, false), counts, nanos, nanos, nanos)
                .as(TaskEstimate.Queue::new);
        return Combinators.combine(
                        Arbitraries.strings().withChars("2.8-jitteré版").ofMaxLength(20),
                        Arbitraries.longs(),
                        Arbitraries.longs(),
                        Arbitraries.longs().between(1, 60_000_000_000L),
                        Combinators.combine(counts, nanos, rates, nanos, services, queues)
                                .as(TaskEstimate::new)
                                .list()
                                .ofMaxSize(4))
                .as(WorkerReport::new);
    }
}
