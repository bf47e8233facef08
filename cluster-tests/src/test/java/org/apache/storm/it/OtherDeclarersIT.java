package org.apache.storm.it;

import static org.apache.storm.it.Flow.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.storm.Config;
import org.apache.storm.LocalCluster;
import org.apache.storm.LocalDRPC;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.grouping.JitterAwareStreamGrouping;
import org.apache.storm.it.topology.GatedTopology;
import org.apache.storm.it.topology.Ledger;
import org.apache.storm.it.topology.OtherTopologies;
import org.apache.storm.jitter.JitterSettings;
import org.apache.storm.metric.StormMetricsRegistry;
import org.apache.storm.streams.StreamBuilder;
import org.apache.storm.testing.FeederSpout;
import org.apache.storm.topology.FailedException;
import org.apache.storm.trident.Stream;
import org.apache.storm.trident.TridentTopology;
import org.apache.storm.trident.operation.BaseFilter;
import org.apache.storm.trident.operation.TridentOperationContext;
import org.apache.storm.trident.operation.builtin.Count;
import org.apache.storm.trident.testing.FixedBatchSpout;
import org.apache.storm.trident.testing.MemoryMapState;
import org.apache.storm.trident.tuple.TridentTuple;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Trident, the Streams API and linear DRPC, in LocalCluster. */
class OtherDeclarersIT {
    private static final int TUPLES = 1200;

    private final Map<String, Object> conf = GatedTopology.settings();
    private Ledger ledger;

    @BeforeEach
    void open(@TempDir Path folder) {
        ledger = new Ledger(folder.toString());
    }

    @ParameterizedTest(name = "through partition(): {0}")
    @ValueSource(booleans = {false, true})
    void tridentCountsExactlyUnderReplayAndAvoidsASlowPartition(boolean custom) throws Exception {
        Values[] numbers = IntStream.range(0, TUPLES).mapToObj(Values::new).toArray(Values[]::new);
        TridentTopology trident = new TridentTopology();
        Stream source = trident.newStream("numbers", new FixedBatchSpout(new Fields("n"), 30, numbers));
        Ledger counts = ledger;
        (custom ? source.partition(new JitterAwareStreamGrouping()) : source.jitterAware())
                .filter(new SlowAndFlaky(ledger))
                .parallelismHint(4)
                .persistentAggregate(new MemoryMapState.Factory(), new Count(), new Fields("count"))
                .newValuesStream()
                .peek(tuple -> counts.append("count", tuple.getLong(0)));
        conf.put(Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS, 30);

        try (LocalCluster cluster = LocalClusters.start(false)) {
            cluster.submitTopology("t", conf, trident.build());
            eventually().until(() -> ledger.read("count").stream().anyMatch(count -> count >= TUPLES));
        }
        assertThat(ledger.read("count")).last().isEqualTo((long) TUPLES);
        assertThat(ledger.read("failed")).hasSize(4);
        List<Long> partitions = ledger.read("partition");
        assertThat(partitions).hasSizeGreaterThan(TUPLES);
        assertThat(partitions).filteredOn(partition -> partition == 0).hasSizeLessThan(partitions.size() / 10);
    }

    @Test
    void theStreamsApiAvoidsABlockedTask() throws Exception {
        FeederSpout spout = new FeederSpout(new Fields("n"));
        Ledger done = ledger;
        StreamBuilder streams = new StreamBuilder();
        streams.newStream(spout, tuple -> tuple.getInteger(0))
                .repartitionJitterAware(4)
                .forEach(n -> {
                    do {
                        Utils.sleep(5);
                    } while (n == 200 && !done.isRaised("release"));
                    done.append("done", n);
                });

        try (LocalCluster cluster = LocalClusters.start(false)) {
            cluster.submitTopology("t", conf, streams.build());
            spout.feed(new Values(-1));
            eventually().until(() -> ledger.isRaised("done"));
            for (int n = 0; n < TUPLES; n++) {
                spout.feedNoWait(new Values(n), n);
                Utils.sleep(4);
            }
            // Shuffle would leave a quarter of them, or more, behind the blocked call.
            eventually().until(() -> ledger.read("done").size() > TUPLES * 0.95);
            ledger.raise("release");
            eventually()
                    .untilAsserted(() ->
                            assertThat(ledger.read("done")).hasSize(TUPLES + 1).doesNotHaveDuplicates());
        }
    }

    @Test
    void linearDrpcAnswers() throws Exception {
        try (LocalDRPC drpc = new LocalDRPC(new StormMetricsRegistry());
                LocalCluster cluster = LocalClusters.start(false)) {
            StormTopology topology = OtherTopologies.drpc().createLocalTopology(drpc);
            assertThat(topology.get_bolts().get("bolt1").get_common().get_json_conf())
                    .contains(JitterSettings.INPUTS_MARKER);

            cluster.submitTopology("t", conf, topology);
            for (int i = 0; i < 20; i++) {
                assertThat(drpc.execute(OtherTopologies.FUNCTION, "call " + i)).isEqualTo("call " + i + "!!");
            }
        }
    }

    /** The first partition is ten times slower, and every 300th number fails its batch once. */
    private static final class SlowAndFlaky extends BaseFilter {
        private static final long serialVersionUID = 1L;

        private final Ledger ledger;
        private int partition;

        SlowAndFlaky(Ledger ledger) {
            this.ledger = ledger;
        }

        @Override
        public void prepare(Map<String, Object> conf, TridentOperationContext context) {
            partition = context.getPartitionIndex();
        }

        @Override
        public boolean isKeep(TridentTuple tuple) {
            Utils.sleep(partition == 0 ? 30 : 3);
            ledger.append("partition", partition);
            long n = tuple.getInteger(0);
            if (n % 300 == 150 && !ledger.read("failed").contains(n)) {
                ledger.append("failed", n);
                throw new FailedException();
            }
            return true;
        }
    }
}
