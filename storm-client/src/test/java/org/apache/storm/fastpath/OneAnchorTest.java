package org.apache.storm.fastpath;

import static org.assertj.core.api.Assertions.assertThat;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.task.GeneralTopologyContext;
import org.apache.storm.tuple.MessageId;
import org.apache.storm.tuple.TupleImpl;
import org.apache.storm.tuple.Values;
import org.junit.jupiter.api.Test;

class OneAnchorTest {
    private final Random random = new Random(1889);

    @Property(tries = 100, seed = "1889")
    void itCannotBeToldFromStocksId(@ForAll long root, @ForAll long edge) throws IOException {
        MessageId stock = MessageId.makeRootId(root, edge);
        byte[] bytes = bytesOf(tuple(stock));
        assertThat(bytesOf(tuple(new OneAnchor(root, edge)))).isEqualTo(bytes);
        TupleImpl read = tuple(OneAnchor.readId(new Input(bytes)));
        assertThat(OneAnchor.ackOf(read, 0)).containsExactly(root, edge);
        assertThat(read).hasToString(tuple(stock).toString());
        assertThat(read.getMessageId()).isExactlyInstanceOf(MessageId.class).isEqualTo(stock);
    }

    @Test
    void theAcksOfATreeCancelItsFirstEdge() {
        TupleImpl parent = tuple(new OneAnchor(7, 1889));
        MessageId left = OneAnchor.below(List.of(parent), random);
        MessageId right = OneAnchor.below(List.of(parent), random);
        List<AckValues> acks = List.of(
                OneAnchor.ackOf(parent, parent.getAckVal()),
                OneAnchor.ackOf(tuple(left), 0),
                OneAnchor.ackOf(tuple(right), 0));
        assertThat(acks).allMatch(ack -> ack.root == 7 && ack.value != 1889);
        assertThat(acks.stream().mapToLong(ack -> ack.value).reduce(0, (a, b) -> a ^ b))
                .isEqualTo(1889);
    }

    @Test
    void severalAnchorsAndNoneAreLeftToStorm() {
        TupleImpl anchored = tuple(new OneAnchor(7, 1));
        assertThat(OneAnchor.below(null, random)).isNull();
        assertThat(OneAnchor.below(List.of(anchored, anchored), random)).isNull();
        assertThat(OneAnchor.below(List.of(tuple(MessageId.makeUnanchored())), random))
                .isNull();
        assertThat(OneAnchor.ackOf(tuple(MessageId.makeId(Map.of(1L, 2L, 3L, 4L))), 0))
                .isNull();
        assertThat(anchored.getAckVal()).isZero();
    }

    @Test
    void aChangeToTheMapCounts() throws IOException {
        TupleImpl tuple = tuple(new OneAnchor(7, 1));
        tuple.getMessageId().getAnchorsToIds().put(8L, 2L);
        assertThat(OneAnchor.readId(new Input(bytesOf(tuple))).getAnchorsToIds())
                .isEqualTo(Map.of(7L, 1L, 8L, 2L));
        assertThat(OneAnchor.ackOf(tuple, 0)).isNull();
        assertThat(OneAnchor.below(List.of(tuple), random)).isNull();
    }

    private static TupleImpl tuple(MessageId id) {
        Map<String, Object> conf = Map.of(Config.STORM_CLUSTER_MODE, "distributed");
        var context = new GeneralTopologyContext(new StormTopology(), conf, Map.of(), Map.of(), Map.of(), "test");
        return new TupleImpl(context, new Values(), "spout", 1, "default", id);
    }

    private static byte[] bytesOf(TupleImpl tuple) throws IOException {
        Output out = new Output(64);
        OneAnchor.writeIdOf(tuple, out);
        return out.toBytes();
    }
}
