package org.apache.storm.perf.topology;

import java.util.HashMap;
import java.util.Map;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** Does one small thing with a tuple, and acks it. */
@SuppressWarnings("NullAway.Init") // Storm calls prepare() first.
final class FloodBolt extends BaseRichBolt {
    private static final long serialVersionUID = 1L;

    private final Job job;
    private transient OutputCollector out;
    private transient Map<String, Long> counts;

    FloodBolt(Job job) {
        this.job = job;
    }

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
        out = collector;
        counts = new HashMap<>();
    }

    @Override
    public void execute(Tuple input) {
        switch (job) {
            case NOTHING -> {}
            case PASS -> out.emit(input, input.getValues());
            case SPLIT -> {
                for (String word : input.getString(0).split(" ", -1)) {
                    out.emit(input, new Values(word));
                }
            }
            case COUNT -> counts.merge(input.getString(0), 1L, Long::sum);
        }
        out.ack(input);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(Workload.text());
    }

    enum Job {
        NOTHING,
        PASS,
        SPLIT,
        COUNT
    }
}
