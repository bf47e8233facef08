package org.apache.storm.perf.topology;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Values;

/** Pings the work tasks to compare clocks, offers the load, waits for its acks, and hands in its counts. */
@SuppressWarnings("NullAway.Init") // Storm calls open() first.
final class LoadSpout extends BaseRichSpout {
    private static final long serialVersionUID = 1L;

    /** Enough for one of them to pass every poll at a lucky moment. */
    private static final int PINGS = 40;

    /** Spouts start a little apart, so each keeps up its load for this long after its own measuring. */
    private static final long COOL_DOWN_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final LatencyTrial trial;
    private transient SpoutOutputCollector out;
    private transient List<Integer> neighbours;
    private transient Tally tally;
    private transient Phase phase;
    private int task;
    private int pings;
    private long pending;
    private long windowStart;
    private long due;

    LoadSpout(LatencyTrial trial) {
        this.trial = trial;
    }

    @Override
    public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
        out = collector;
        neighbours = new ArrayList<>(context.getThisWorkerTasks());
        tally = new Tally();
        task = context.getThisTaskId();
        phase = Phase.SYNC;
    }

    @Override
    public void nextTuple() {
        long now = System.nanoTime();
        if (phase == Phase.LOAD) {
            offer(now);
        } else if (pending == 0 && phase != Phase.ENDED) {
            advance(now);
        }
    }

    @Override
    public void ack(Object id) {
        pending--;
        if (id == Signal.PING) {
            signal(Signal.PONG, System.nanoTime());
        }
    }

    @Override
    public void fail(Object id) {
        pending--;
        if (id instanceof Signal) {
            throw new IllegalStateException("A work task did not answer " + id + " in time");
        }
        tally.add(Tally.FAILED, 1);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(WorkBolt.loadFields());
        declarer.declareStream(Signal.STREAM, Signal.fields());
        Collector.declareStream(declarer);
    }

    /** Each step waits until all before it is acked. */
    private void advance(long now) {
        if (phase == Phase.SYNC && pings++ < PINGS) {
            signal(Signal.PING, now);
        } else if (phase == Phase.SYNC) {
            due = now;
            windowStart = now + TimeUnit.SECONDS.toNanos(trial.warmupSeconds());
            signal(Signal.START, windowStart);
            out.emit(Collector.STREAM, Collector.started());
            phase = Phase.STARTING;
        } else if (phase == Phase.STARTING) {
            phase = Phase.LOAD;
        } else {
            signal(Signal.DONE, now);
            out.emit(Collector.STREAM, Collector.part(tally));
            phase = Phase.ENDED;
        }
    }

    private void offer(long now) {
        long intoWindow = due - windowStart;
        if (intoWindow >= trial.windowNanos() + COOL_DOWN_NANOS) {
            phase = Phase.DRAIN;
        } else if (now - due >= 0) {
            pending++;
            out.emit(new Values(task, due), due);
            if (intoWindow >= 0 && intoWindow < trial.windowNanos()) {
                tally.add(Tally.OFFERED, 1);
            }
            due += (long) (ThreadLocalRandom.current().nextExponential()
                    * 1e9
                    * trial.shape().spouts()
                    / trial.rate());
        }
    }

    private void signal(Signal signal, long time) {
        pending++;
        out.emit(Signal.STREAM, new Values(signal.name(), time, neighbours), signal);
    }

    private enum Phase {
        SYNC,
        STARTING,
        LOAD,
        DRAIN,
        ENDED
    }
}
