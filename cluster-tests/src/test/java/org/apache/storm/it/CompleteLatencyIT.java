package org.apache.storm.it;

import static org.apache.storm.it.Flow.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.storm.Config;
import org.apache.storm.LocalCluster;
import org.apache.storm.hooks.BaseTaskHook;
import org.apache.storm.hooks.info.SpoutAckInfo;
import org.apache.storm.testing.FeederSpout;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.Test;

/** An acker reads the clock once for many tuples, but afresh after each wait. */
class CompleteLatencyIT {
    /** So few that one reading could serve them all. */
    private static final int TUPLES = 8;

    private static final List<Long> LATENCIES = new CopyOnWriteArrayList<>();

    @Test
    void countsTheTimeThatTheAckerSlept() throws Exception {
        FeederSpout spout = new FeederSpout(new Fields("id"));
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("spout", spout);
        builder.setBolt("bolt", new SlowBolt()).shuffleGrouping("spout");
        Config conf = new Config();
        conf.setStatsSampleRate(1);
        conf.setMaxSpoutPending(1);
        conf.put(Config.TOPOLOGY_AUTO_TASK_HOOKS, List.of(Recorder.class.getName()));
        try (LocalCluster cluster = LocalClusters.start(false)) {
            cluster.submitTopology("latency", conf, builder.createTopology());
            for (int id = 0; id < TUPLES; id++) {
                spout.feed(new Values(id), id);
            }
            eventually().until(() -> LATENCIES.size() == TUPLES);
        }
        assertThat(LATENCIES).allMatch(millis -> millis >= 0).anyMatch(millis -> millis > 0);
    }

    public static final class Recorder extends BaseTaskHook {
        @Override
        public void spoutAck(SpoutAckInfo info) {
            LATENCIES.add(info.completeLatencyMs);
        }
    }

    private static final class SlowBolt extends BaseBasicBolt {
        private static final long serialVersionUID = 1L;

        @Override
        public void execute(Tuple input, BasicOutputCollector collector) {
            Utils.sleep(50);
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }
}
