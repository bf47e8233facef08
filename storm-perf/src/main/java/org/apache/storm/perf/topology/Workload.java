package org.apache.storm.perf.topology;

import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.perf.topology.FloodBolt.Job;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.trident.TridentTopology;
import org.apache.storm.trident.operation.builtin.Count;
import org.apache.storm.trident.spout.RichSpoutBatchExecutor;
import org.apache.storm.trident.testing.Split;
import org.apache.storm.tuple.Fields;

/** What a {@link FloodTrial} runs. */
public enum Workload {
    /** Two tasks that only ack. */
    NOOP,
    /** The same with tuples of 10 KB. */
    LARGE,
    /** The same with 64 tasks, which is far more than there are cores. */
    CROWDED,
    /** Five stages of two tasks, each anchoring what it passes on. */
    PIPELINE,
    /** Sentences of eight words are split, and the words counted behind a fields grouping. */
    WORD_COUNT,
    /** The same in Trident's batches. */
    TRIDENT;

    private static final String SPOUT = "flood";
    private static final int MAX_PENDING = 10_000;
    private static final int PENDING_BATCHES = 4;

    static Fields text() {
        return new Fields("text");
    }

    Stream<String> texts(int count) {
        SplittableRandom random = new SplittableRandom(count);
        return Stream.generate(() -> switch (this) {
                    case LARGE -> "x".repeat(10_000);
                    case WORD_COUNT, TRIDENT ->
                        random.ints(8, 0, 1000).mapToObj(word -> "word" + word).collect(Collectors.joining(" "));
                    default -> "tuple";
                })
                .limit(count);
    }

    Map<String, Object> settings() {
        if (this == TRIDENT) {
            return Map.of(
                    Config.TOPOLOGY_MAX_SPOUT_PENDING,
                    PENDING_BATCHES,
                    RichSpoutBatchExecutor.MAX_BATCH_SIZE_CONF,
                    MAX_PENDING / PENDING_BATCHES,
                    Config.TOPOLOGY_TRIDENT_BATCH_EMIT_INTERVAL_MILLIS,
                    1);
        }
        return Map.of(Config.TOPOLOGY_MAX_SPOUT_PENDING, MAX_PENDING);
    }

    StormTopology topology(FloodSpout spout, Policy policy) {
        if (this == TRIDENT) {
            return trident(spout);
        }
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout(SPOUT, spout);
        if (this == WORD_COUNT) {
            policy.connect(builder.setBolt("split", new FloodBolt(Job.SPLIT), 2), SPOUT);
            builder.setBolt("count", new FloodBolt(Job.COUNT), 2).fieldsGrouping("split", text());
        } else {
            String source = SPOUT;
            for (int stage = 1; this == PIPELINE && stage < 5; stage++) {
                policy.connect(builder.setBolt("pass-" + stage, new FloodBolt(Job.PASS), 2), source);
                source = "pass-" + stage;
            }
            policy.connect(builder.setBolt("noop", new FloodBolt(Job.NOTHING), this == CROWDED ? 64 : 2), source);
        }
        return builder.createTopology();
    }

    private static StormTopology trident(FloodSpout spout) {
        TridentTopology topology = new TridentTopology();
        Fields word = new Fields("word");
        // Trident keeps a stream's progress under its name, and a later trial must not find it.
        topology.newStream(SPOUT + System.nanoTime(), spout)
                .parallelismHint(1)
                .shuffle()
                .each(text(), new Split(), word)
                .parallelismHint(2)
                .groupBy(word)
                .aggregate(new Count(), new Fields("count"))
                .parallelismHint(2);
        return topology.build();
    }
}
