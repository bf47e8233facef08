package org.apache.storm.perf.topology;

import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Values;

/** Emits as fast as it may. The queues are bounded, so over seconds what it emits is what goes through. */
@SuppressWarnings("NullAway.Init") // Storm calls open() first.
final class FloodSpout extends BaseRichSpout {
    private static final long serialVersionUID = 1L;

    /** It has this many tuples, and reads the clock after each round of them. A power of two. */
    private static final int ROUND = 256;

    private final FloodTrial trial;
    private transient SpoutOutputCollector out;
    private transient Values[] tuples;
    private transient Tally tally;
    private long emitted;
    private long windowStart;
    private boolean ended;

    FloodSpout(FloodTrial trial) {
        this.trial = trial;
    }

    @Override
    public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
        out = collector;
        tuples = trial.workload().texts(ROUND).map(Values::new).toArray(Values[]::new);
        tally = Collector.newSum();
    }

    @Override
    public void nextTuple() {
        if (!ended) {
            int turn = (int) emitted++ & (ROUND - 1);
            List<Object> values = tuples[turn];
            out.emit(values, trial.ackers() > 0 ? values : null);
            if (turn == 0) {
                count(System.nanoTime());
            }
        }
    }

    @Override
    public void fail(Object id) {
        tally.add(Tally.FAILED, 1);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(Workload.text());
    }

    private void count(long now) {
        if (emitted == 1) {
            windowStart = now + TimeUnit.SECONDS.toNanos(trial.warmupSeconds());
            Collector.reportStart(out::reportError);
        } else if (now - windowStart >= TimeUnit.SECONDS.toNanos(trial.seconds())) {
            Collector.reportResult(out::reportError, tally);
            ended = true;
        } else if (now - windowStart >= 0) {
            tally.add(Tally.THROUGH, ROUND);
        }
    }
}
