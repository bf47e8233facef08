package org.apache.storm.it.topology;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.Utils;

/** Takes 5 ms for an id and passes it on, unless the test has raised a flag for this task. */
public final class GateBolt extends BaseRichBolt {
    public static final String COMPONENT = "gate";
    public static final int TASKS = 6;

    private static final long serialVersionUID = 1L;

    private final Ledger ledger;
    private transient OutputCollector out;
    private String component;
    private int index;

    public GateBolt(Ledger ledger) {
        this.ledger = ledger;
    }

    /** The name of a flag or a list that belongs to one task. */
    public static String of(String component, int index, Object what) {
        return component + "-" + index + "-" + what;
    }

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
        out = collector;
        component = context.getThisComponentId();
        index = context.getThisTaskIndex();
        ledger.append(of(component, index, "pid"), ProcessHandle.current().pid());
    }

    @Override
    public void execute(Tuple input) {
        if (has(Trouble.FAIL)) {
            out.fail(input);
            return;
        }
        do {
            Utils.sleep(has(Trouble.SLOW) ? 25 : 5);
        } while (has(Trouble.BLOCK));
        ledger.append(of(component, index, "seen"), input.getLong(0));
        out.emit(input, input.getValues());
        if (has(Trouble.ACK_LATE)) {
            CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS).execute(() -> out.ack(input));
        } else {
            out.ack(input);
        }
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("id"));
    }

    private boolean has(Trouble trouble) {
        return ledger.isRaised(of(component, index, trouble));
    }

    /** The ways in which a test can make a task misbehave. */
    public enum Trouble {
        BLOCK,
        SLOW,
        FAIL,
        ACK_LATE
    }
}
