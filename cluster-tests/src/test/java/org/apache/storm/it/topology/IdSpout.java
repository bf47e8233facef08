package org.apache.storm.it.topology;

import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;

/**
 * Emits ids, 300 a second, and replays the ones that fail. It notes the index of the task that each one went to. After
 * a restart it goes on from its ledger.
 */
public final class IdSpout extends BaseRichSpout {
    public static final String STOP = "stop";
    public static final String STOPPED = "stopped";
    public static final String EMITTED = "emitted";
    public static final String ACKED = "acked";
    public static final String FAILED = "failed";
    public static final String TARGETS = "targets";
    public static final String PID = "spout-pid";

    /** A setting: ids a second, in place of 300. */
    public static final String RATE = "ids.rate";

    /** How many acks there had been at each start of the spout. */
    public static final String ACKED_BEFORE = "acked-before";

    private static final long serialVersionUID = 1L;

    private final Ledger ledger;
    private transient SpoutOutputCollector out;
    private transient List<Integer> targets;
    private transient Queue<Long> replays;
    private long gapNanos;
    private long next;
    private long lastEmit;

    public IdSpout(Ledger ledger) {
        this.ledger = ledger;
    }

    @Override
    public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
        out = collector;
        targets = context.getComponentTasks(GateBolt.COMPONENT);
        replays = new ArrayDeque<>(ledger.read(EMITTED));
        next = replays.size();
        replays.removeAll(new HashSet<>(ledger.read(ACKED)));
        gapNanos = 1_000_000_000 / ((Number) conf.getOrDefault(RATE, 300)).intValue();
        lastEmit = System.nanoTime();
        ledger.append(ACKED_BEFORE, ledger.read(ACKED).size());
        ledger.append(PID, ProcessHandle.current().pid());
    }

    @Override
    public void nextTuple() {
        if (System.nanoTime() - lastEmit < gapNanos) {
            return;
        }
        lastEmit = System.nanoTime();
        Long id = replays.poll();
        if (id == null && !ledger.isRaised(STOP)) {
            id = next++;
            ledger.append(EMITTED, id);
        }
        if (id != null) {
            // Trident's collector returns null.
            for (int task : Objects.requireNonNullElse(out.emit(new Values(id), id), List.<Integer>of())) {
                if (targets.contains(task)) {
                    ledger.append(TARGETS, targets.indexOf(task));
                }
            }
        } else if (!ledger.isRaised(STOPPED)) {
            ledger.raise(STOPPED);
        }
    }

    @Override
    public void ack(Object id) {
        ledger.append(ACKED, (Long) id);
    }

    @Override
    public void fail(Object id) {
        ledger.append(FAILED, (Long) id);
        replays.add((Long) id);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("id"));
    }
}
