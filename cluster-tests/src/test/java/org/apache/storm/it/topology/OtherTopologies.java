package org.apache.storm.it.topology;

import java.util.Map;
import org.apache.storm.StormSubmitter;
import org.apache.storm.drpc.LinearDRPCTopologyBuilder;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.streams.StreamBuilder;
import org.apache.storm.thrift.TException;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.trident.Stream;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** A jitter-aware edge in Trident, in the Streams API and in linear DRPC. */
public final class OtherTopologies {
    public static final String FUNCTION = "exclaim";

    private OtherTopologies() {}

    /** Takes the topology's name, which says what it is, and its ledger's folder. */
    public static void main(String[] args) throws TException {
        Ledger ledger = new Ledger(args[1]);
        StormSubmitter.submitTopology(
                args[0],
                Map.of(),
                switch (args[0]) {
                    case "trident" -> StockTopologies.trident(ledger, Stream::jitterAware);
                    case "streams" -> streams(ledger);
                    default -> drpc().createRemoteTopology();
                });
    }

    /** Answers with its argument and two exclamation marks. */
    public static LinearDRPCTopologyBuilder drpc() {
        LinearDRPCTopologyBuilder builder = new LinearDRPCTopologyBuilder(FUNCTION);
        builder.addBolt(new Exclaim(), 2);
        builder.addBolt(new Exclaim(), 4).jitterAwareGrouping();
        return builder;
    }

    private static StormTopology streams(Ledger ledger) {
        StreamBuilder streams = new StreamBuilder();
        streams.newStream(new IdSpout(ledger), tuple -> tuple.getLong(0))
                .repartitionJitterAware(2)
                .forEach(id -> ledger.append(StockTopologies.SEEN, id));
        return streams.build();
    }

    private static final class Exclaim extends BaseBasicBolt {
        private static final long serialVersionUID = 1L;

        @Override
        public void execute(Tuple input, BasicOutputCollector out) {
            out.emit(new Values(input.getValue(0), input.getString(1) + "!"));
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("id", "result"));
        }
    }
}
