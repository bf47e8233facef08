package org.apache.storm.it.topology;

import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.metric.LoggingMetricsConsumer;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.thrift.TException;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;

/**
 * Two gated topologies for the tools to show. {@link #ROUTED} has two workers, and a last bolt whose name and error
 * look like markup. {@link #SHUFFLED} has one worker, and a last bolt of a thousand tasks.
 */
public final class WatchedTopology {
    public static final String ROUTED = "routed";
    public static final String SHUFFLED = "shuffled";
    public static final String MARKUP = "<b id=\"made\">bold</b> & é";
    public static final String WIDE = "wide";
    public static final String SECRET = "open-sesame";

    private WatchedTopology() {}

    /** Takes the two ledgers' folders. */
    public static void main(String[] args) throws TException {
        Config conf = new Config();
        conf.putAll(GatedTopology.settings());
        conf.put(IdSpout.RATE, 120);
        conf.put("database.password", SECRET);
        conf.put(Config.TOPOLOGY_WORKER_CHILDOPTS, "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");

        TopologyBuilder shuffled = GatedTopology.builder(GatedTopology.Edge.SHUFFLE, new Ledger(args[1]));
        shuffled.setBolt(WIDE, new Sink(), 4).setNumTasks(1000).fieldsGrouping(GatedTopology.BOLT, new Fields("id"));
        conf.setNumWorkers(1);
        StormSubmitter.submitTopology(SHUFFLED, conf, shuffled.createTopology());

        TopologyBuilder routed = GatedTopology.builder(GatedTopology.Edge.BUILT_IN, new Ledger(args[0]));
        routed.setBolt(MARKUP, new Sink()).globalGrouping(GatedTopology.BOLT);
        conf.setNumWorkers(2);
        conf.registerMetricsConsumer(LoggingMetricsConsumer.class);
        conf.put(Config.TOPOLOGY_ENABLE_V2_METRICS_TICK, true);
        conf.put(Config.TOPOLOGY_V2_METRICS_TICK_INTERVAL_SECONDS, 3);
        StormSubmitter.submitTopology(ROUTED, conf, routed.createTopology());
    }

    private static final class Sink extends BaseRichBolt {
        private static final long serialVersionUID = 1L;

        private transient OutputCollector out;

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
            out = collector;
            if (context.getThisComponentId().equals(MARKUP)) {
                out.reportError(new IllegalStateException(MARKUP + " cannot log in with password=" + SECRET));
            }
        }

        @Override
        public void execute(Tuple input) {
            out.ack(input);
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }
}
