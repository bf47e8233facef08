package org.apache.storm.perf.soak;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.perf.soak.Books.Event;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.Utils;

/**
 * Consecutive ids, into the books. An id that fails is replayed until it is acked. The first edge is jitter-aware, and
 * the second goes by the id, so that it cannot avoid a fault.
 */
final class SoakTopology {
    private static final int IDS_PER_SECOND = 200;

    /** More than one task can do, or routing would keep every id in the spout's worker. */
    private static final int PASS_MILLIS = 6;

    private static final Fields ID = new Fields("id");

    private SoakTopology() {}

    static StormTopology of(Books books) {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("ids", new Ids(books));
        builder.setBolt("pass", new Pass(), 5).jitterAwareGrouping("ids");
        builder.setBolt("sink", new Sink(books), 4).fieldsGrouping("pass", ID);
        return builder.createTopology();
    }

    @SuppressWarnings({"serial", "NullAway.Init"}) // Never stored beyond one soak, and completed by open.
    private static final class Ids extends BaseRichSpout {
        private final Books books;
        private final Queue<Object> toReplay = new ArrayDeque<>();
        private SpoutOutputCollector collector;
        private Books.Writer emitted;
        private Books.Writer acked;
        private Books.Writer failed;
        private long startNanos;
        private int next;

        Ids(Books books) {
            this.books = books;
        }

        @Override
        public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector output) {
            collector = output;
            emitted = books.open(Event.EMITTED);
            acked = books.open(Event.ACKED);
            failed = books.open(Event.FAILED);
            startNanos = System.nanoTime();
        }

        @Override
        public void nextTuple() {
            Object id = toReplay.poll();
            long due = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos) * IDS_PER_SECOND / 1000;
            if (id == null && next < due && !books.isClosed()) {
                emitted.add(next);
                id = next++;
            }
            if (id != null) {
                collector.emit(List.of(id), id);
            }
        }

        @Override
        public void ack(Object id) {
            acked.add((Integer) id);
        }

        @Override
        public void fail(Object id) {
            failed.add((Integer) id);
            toReplay.add(id);
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(ID);
        }
    }

    @SuppressWarnings("serial")
    private static final class Pass extends BaseBasicBolt {
        @Override
        public void execute(Tuple input, BasicOutputCollector collector) {
            Utils.sleepNoSimulation(PASS_MILLIS);
            collector.emit(input.getValues());
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(ID);
        }
    }

    @SuppressWarnings({"serial", "NullAway.Init"})
    private static final class Sink extends BaseBasicBolt {
        private final Books books;
        private Books.Writer delivered;

        Sink(Books books) {
            this.books = books;
        }

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context) {
            delivered = books.open(Event.DELIVERED);
        }

        @Override
        public void execute(Tuple input, BasicOutputCollector collector) {
            delivered.add(input.getInteger(0));
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }
}
