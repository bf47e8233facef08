package org.apache.storm.it.topology;

import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.spout.CheckPointState;
import org.apache.storm.task.ShellBolt;
import org.apache.storm.thrift.TException;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.FailedException;
import org.apache.storm.topology.IRichBolt;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.topology.base.BaseWindowedBolt;
import org.apache.storm.trident.Stream;
import org.apache.storm.trident.TridentTopology;
import org.apache.storm.trident.operation.builtin.Count;
import org.apache.storm.trident.testing.MemoryMapState;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;

/** Topologies that use stock Storm's API alone. The tests compile this file against the stock jar. */
public final class StockTopologies {
    /** Where a topology without gates notes the ids that came through. */
    public static final String SEEN = GateBolt.of(GateBolt.COMPONENT, 0, "seen");

    private StockTopologies() {}

    /** Takes the topology's name, which says what it is, and its ledger's folder. */
    public static void main(String[] args) throws TException {
        Ledger ledger = new Ledger(args[1]);
        Config conf = new Config();
        // Stock does not register it, and a checkpoint has to cross workers.
        conf.registerSerialization(CheckPointState.Action.class);
        StormSubmitter.submitTopology(
                args[0],
                conf,
                switch (args[0]) {
                    case "features" -> features(ledger);
                    case "trident" -> trident(ledger, Stream::shuffle);
                    default -> shuffled(ledger);
                });
    }

    static StormTopology trident(Ledger ledger, UnaryOperator<Stream> partition) {
        TridentTopology trident = new TridentTopology();
        partition
                .apply(trident.newStream("ids", new IdSpout(ledger)))
                .peek(tuple -> ledger.append(SEEN, tuple.getLong(0)))
                .parallelismHint(2)
                .persistentAggregate(new MemoryMapState.Factory(), new Count(), new Fields("count"))
                .newValuesStream()
                .peek(tuple -> ledger.append("count", tuple.getLong(0)));
        return trident.build();
    }

    private static StormTopology shuffled(Ledger ledger) {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("ids", new IdSpout(ledger));
        builder.setBolt(GateBolt.COMPONENT, new GateBolt(ledger), GateBolt.TASKS)
                .shuffleGrouping("ids");
        return builder.createTopology();
    }

    private static StormTopology features(Ledger ledger) {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("ids", new IdSpout(ledger));
        builder.setBolt("flaky", new FailsOnce(ledger), 2).fieldsGrouping("ids", new Fields("id"));
        builder.setBolt("shell", new Echo()).shuffleGrouping("flaky");
        builder.setBolt(GateBolt.COMPONENT, new OddBolts.Stateful(ledger), 2).shuffleGrouping("shell");
        builder.setBolt("window", new OddBolts.Windowed(ledger).withTumblingWindow(BaseWindowedBolt.Duration.of(500)))
                .shuffleGrouping("shell");
        return builder.createTopology();
    }

    /** Fails every tenth id the first time. */
    private static final class FailsOnce extends BaseBasicBolt {
        private static final long serialVersionUID = 1L;

        private final Ledger ledger;

        FailsOnce(Ledger ledger) {
            this.ledger = ledger;
        }

        @Override
        public void execute(Tuple input, BasicOutputCollector out) {
            long id = input.getLong(0);
            if (id % 10 == 0 && !ledger.read(IdSpout.FAILED).contains(id)) {
                throw new FailedException();
            }
            out.emit(input.getValues());
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("id"));
        }
    }

    /** Passes each id through a script in the jar's resources folder. */
    private static final class Echo extends ShellBolt implements IRichBolt {
        private static final long serialVersionUID = 1L;

        Echo() {
            super("bash", "echo.sh");
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("id"));
        }

        @Override
        public Map<String, Object> getComponentConfiguration() {
            return null;
        }
    }
}
