package org.apache.storm.perf.topology;

import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** One spout at full speed into two tasks that only ack: all that is measured is Storm's own cost for a tuple. */
public record NoopTrial(Policy policy, int workers, int ackers, int warmupSeconds, int seconds)
        implements Trial, Serializable {
    private static final int MAX_PENDING = 10_000;

    @Override
    public String label() {
        return "noop-" + policy;
    }

    @Override
    public Map<String, Object> settings() {
        Map<String, Object> conf = new HashMap<>(policy.settings());
        conf.put(Config.TOPOLOGY_WORKERS, workers);
        conf.put(Config.TOPOLOGY_ACKER_EXECUTORS, ackers);
        conf.put(Config.TOPOLOGY_MAX_SPOUT_PENDING, MAX_PENDING);
        return conf;
    }

    @Override
    public StormTopology topology() {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("flood", new Flood(this));
        policy.connect(builder.setBolt("noop", new Noop(), 2), "flood");
        Collector.add(builder, 1, "flood");
        return builder.createTopology();
    }

    /** The queues are bounded, so over seconds what it emits is what goes through. */
    @SuppressWarnings("NullAway.Init") // Storm calls open() first.
    private static final class Flood extends BaseRichSpout {
        private static final long serialVersionUID = 1L;
        private static final List<Object> VALUES = new Values("tuple");
        private static final int TUPLES_PER_CLOCK_READ = 1024;

        private final NoopTrial trial;
        private transient SpoutOutputCollector out;
        private long emitted;
        private long windowStart;
        private long through;
        private boolean ended;

        Flood(NoopTrial trial) {
            this.trial = trial;
        }

        @Override
        public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
            out = collector;
        }

        @Override
        public void nextTuple() {
            if (!ended) {
                out.emit(VALUES, trial.ackers > 0 ? VALUES : null);
                if (emitted++ % TUPLES_PER_CLOCK_READ == 0) {
                    count(System.nanoTime());
                }
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("text"));
            Collector.declareStream(declarer);
        }

        private void count(long now) {
            if (emitted == 1) {
                windowStart = now + TimeUnit.SECONDS.toNanos(trial.warmupSeconds);
                out.emit(Collector.STREAM, Collector.started());
            } else if (now - windowStart >= TimeUnit.SECONDS.toNanos(trial.seconds)) {
                Tally tally = new Tally();
                tally.add(Tally.THROUGH, through);
                out.emit(Collector.STREAM, Collector.part(tally));
                ended = true;
            } else if (now - windowStart >= 0) {
                through += TUPLES_PER_CLOCK_READ;
            }
        }
    }

    @SuppressWarnings("NullAway.Init") // Storm calls prepare() first.
    private static final class Noop extends BaseRichBolt {
        private static final long serialVersionUID = 1L;

        private transient OutputCollector out;

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
            out = collector;
        }

        @Override
        public void execute(Tuple input) {
            out.ack(input);
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }
}
