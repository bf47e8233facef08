package org.apache.storm.it.topology;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.storm.Config;
import org.apache.storm.Thrift;
import org.apache.storm.daemon.Acker;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.serialization.KryoTupleSerializer;
import org.apache.storm.task.GeneralTopologyContext;
import org.apache.storm.testing.TestWordSpout;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.MessageId;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.TupleImpl;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.Utils;

/** Seeded tuples of the kinds that we write by shortcuts. It uses stock's API alone, and prints their bytes. */
public final class WireSamples {
    public static final Map<String, Object> CONF =
            Utils.merge(Utils.readDefaultConfig(), Map.of(Config.STORM_CLUSTER_MODE, "distributed"));
    public static final GeneralTopologyContext CONTEXT = context();

    private static final String SOURCE = "source";

    private WireSamples() {}

    public static void main(String[] args) {
        KryoTupleSerializer serializer = new KryoTupleSerializer(CONF, CONTEXT);
        tuples().forEach(tuple -> System.out.println("bytes " + HexFormat.of().formatHex(serializer.serialize(tuple))));
    }

    public static List<Tuple> tuples() {
        Random random = new Random(1889);
        List<Tuple> tuples = new ArrayList<>();
        for (int shift = 0; shift < Long.SIZE; shift++) {
            long root = random.nextLong() >> shift;
            long value = random.nextLong() >> shift;
            MessageId none = MessageId.makeUnanchored();
            tuples.add(tuple(Acker.ACKER_INIT_STREAM_ID, none, root, value, 1 + shift * shift));
            tuples.add(tuple(Acker.ACKER_ACK_STREAM_ID, none, root, value));
        }
        for (int length : new int[] {0, 1, 32, 33, 62, 63, 64, 65, 1023, 1024, 1025, 10_240, 70_000}) {
            String text = "abc defg".repeat(length).substring(0, length);
            MessageId id = MessageId.makeRootId(random.nextLong(), random.nextLong());
            tuples.add(tuple(Utils.DEFAULT_STREAM_ID, id, text, text + "é", "发" + text, text + "🎂" + text));
        }
        return tuples;
    }

    private static Tuple tuple(String stream, MessageId id, Object... values) {
        return new TupleImpl(CONTEXT, new Values(values), SOURCE, 1, stream, id);
    }

    private static GeneralTopologyContext context() {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout(SOURCE, new TestWordSpout());
        StormTopology topology = builder.createTopology();
        for (String stream : List.of(Acker.ACKER_INIT_STREAM_ID, Acker.ACKER_ACK_STREAM_ID)) {
            topology.get_spouts().get(SOURCE).get_common().put_to_streams(stream, Thrift.outputFields(List.of()));
        }
        return new GeneralTopologyContext(topology, CONF, Map.of(1, SOURCE), Map.of(), Map.of(), "wire");
    }
}
