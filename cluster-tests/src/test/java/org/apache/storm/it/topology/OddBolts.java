package org.apache.storm.it.topology;

import java.util.List;
import java.util.Map;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.grouping.CustomStreamGrouping;
import org.apache.storm.hooks.BaseTaskHook;
import org.apache.storm.hooks.info.BoltExecuteInfo;
import org.apache.storm.state.KeyValueState;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.task.WorkerTopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.topology.base.BaseStatefulBolt;
import org.apache.storm.topology.base.BaseWindowedBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.Utils;
import org.apache.storm.windowing.TupleWindow;

/** Stand-ins for {@link GateBolt}. Each takes 5 ms for a tuple, so that a hop to another worker is worth its cost. */
public final class OddBolts {
    private OddBolts() {}

    private static String seenBy(TopologyContext context) {
        return GateBolt.of(context.getThisComponentId(), context.getThisTaskIndex(), "seen");
    }

    /** A multilang bolt turns a small id into an Integer. */
    private static long idOf(Tuple tuple) {
        return ((Number) tuple.getValue(0)).longValue();
    }

    /** Acks from Storm's window thread, up to a window late. */
    public static final class Windowed extends BaseWindowedBolt {
        private static final long serialVersionUID = 1L;

        private final Ledger ledger;
        private String seen;

        public Windowed(Ledger ledger) {
            this.ledger = ledger;
        }

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
            seen = seenBy(context);
            context.addTaskHook(new BaseTaskHook() {
                @Override
                public void boltExecute(BoltExecuteInfo info) {
                    Utils.sleep(5);
                }
            });
        }

        @Override
        public void execute(TupleWindow window) {
            window.getNew().forEach(tuple -> ledger.append(seen, idOf(tuple)));
        }
    }

    /** Storm holds its acks until the next checkpoint. */
    public static final class Stateful extends BaseStatefulBolt<KeyValueState<Long, Boolean>> {
        private static final long serialVersionUID = 1L;

        private final Ledger ledger;
        private transient KeyValueState<Long, Boolean> ids;
        private transient OutputCollector out;
        private String seen;

        public Stateful(Ledger ledger) {
            this.ledger = ledger;
        }

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
            seen = seenBy(context);
            out = collector;
        }

        @Override
        public void initState(KeyValueState<Long, Boolean> state) {
            ids = state;
        }

        @Override
        public void execute(Tuple input) {
            Utils.sleep(5);
            ids.put(idOf(input), true);
            ledger.append(seen, idOf(input));
            out.ack(input);
        }
    }

    /** Sends each id round to its own component once, and notes it the second time. */
    public static final class Looping extends BaseBasicBolt {
        public static final String AGAIN = "again";

        private static final long serialVersionUID = 1L;

        private final Ledger ledger;
        private String seen;

        public Looping(Ledger ledger) {
            this.ledger = ledger;
        }

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context) {
            seen = seenBy(context);
        }

        @Override
        public void execute(Tuple input, BasicOutputCollector out) {
            Utils.sleep(5);
            if (input.getSourceStreamId().equals(AGAIN)) {
                ledger.append(seen, input.getLong(0));
            } else {
                out.emit(AGAIN, input.getValues());
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declareStream(AGAIN, new Fields("id"));
        }
    }

    /** Each task sends to the task with its own index, so that one blocked sink holds up one sender. */
    public static final class SameIndex implements CustomStreamGrouping {
        private static final long serialVersionUID = 1L;

        private transient List<Integer> senders;
        private transient List<Integer> targets;

        @Override
        public void prepare(WorkerTopologyContext context, GlobalStreamId stream, List<Integer> targetTasks) {
            senders = context.getComponentTasks(stream.get_componentId());
            targets = targetTasks;
        }

        @Override
        public List<Integer> chooseTasks(int taskId, List<Object> values) {
            return List.of(targets.get(senders.indexOf(taskId)));
        }
    }
}
