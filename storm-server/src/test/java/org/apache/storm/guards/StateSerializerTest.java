package org.apache.storm.guards;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.io.Output;
import com.example.model.Basket;
import com.example.shop.BasketBolt;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Date;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import net.example.library.Sketch;
import net.example.stranger.Marker;
import net.example.stranger.Marks;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.spout.CheckPointState;
import org.apache.storm.state.DefaultStateEncoder;
import org.apache.storm.state.DefaultStateSerializer;
import org.apache.storm.streams.Pair;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.testing.TestWordSpout;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.TupleImpl;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What a checkpoint may name. Each serializer is new, as after a worker's restart. */
class StateSerializerTest {
    private static final Basket BASKET = new Basket().add("tea", 250);

    static Stream<Object> ordinary() {
        return Stream.of(
                42L,
                new CheckPointState(7, CheckPointState.State.COMMITTED),
                Optional.of(Pair.of(1L, 2L)),
                new LinkedList<>(List.of(1L, 2L)),
                new Values("a", new BigDecimal("1.5"), new int[] {1}, LocalDate.EPOCH, new Date(0), TimeUnit.DAYS),
                new TreeMap<>(Map.of("a", Set.of(Locale.UK))),
                new ConcurrentHashMap<>(Map.of("a", EnumSet.of(TimeUnit.DAYS))),
                new GlobalStreamId("spout", "default"),
                new Basket[] {BASKET},
                new HashMap<>(Map.of("alice", BASKET)),
                new Sketch(5));
    }

    @Compatible
    @ParameterizedTest
    @MethodSource("ordinary")
    void storedCheckpointsRestoreAndNewOnesAreStocks(Object value) {
        byte[] stored = writtenByStock(value);

        assertThat(serializer(Map.of()).deserialize(stored))
                .usingRecursiveComparison()
                .isEqualTo(value);
        assertThat(serializer(Map.of()).serialize(value)).isEqualTo(stored);
    }

    @Compatible
    @Test
    void aSerializerWithoutAContextKnowsItsCallersClasses() {
        assertThat(BasketBolt.serializerWithoutContext().deserialize(writtenByStock(BASKET)))
                .usingRecursiveComparison()
                .isEqualTo(BASKET);
    }

    static Stream<Object> foreign() {
        Marker.AsState marker = new Marker.AsState(1);
        return Stream.of(
                marker,
                new Object[] {new ArrayList<>(List.of(BASKET, Optional.of(marker)))},
                Marker.AsState.class,
                Runtime.class,
                new TestWordSpout());
    }

    @ParameterizedTest
    @MethodSource("foreign")
    void aClassThatIsNotTheTopologysIsNeitherRestoredNorStored(Object value) {
        Marks.RUN.remove(Marker.AsState.class);

        assertThatThrownBy(() -> serializer(Map.of()).deserialize(writtenByStock(value)))
                .isInstanceOf(KryoException.class)
                .hasMessageContaining("topology.state.kryo.allow");
        assertThat(Marks.RUN).doesNotContain(Marker.AsState.class);
        assertThatThrownBy(() -> serializer(Map.of()).serialize(value))
                .hasMessageContaining("topology.state.kryo.allow");
    }

    @Test
    void theEnvelopeAroundEachValueIsCheckedToo() {
        DefaultStateEncoder<Object, Object> encoder =
                new DefaultStateEncoder<>(serializer(Map.of()), serializer(Map.of()));

        assertThat(encoder.decodeValue(encoder.encodeValue(42L))).isEqualTo(42L);
        assertThatThrownBy(() -> encoder.decodeValue(writtenByStock(new Marker.AsState(1))))
                .isInstanceOf(KryoException.class);
    }

    @Compatible
    @ParameterizedTest
    @CsvSource({
        "topology.state.kryo.allow, net.example",
        "topology.state.kryo.allow, net.example.stranger.Marker$AsState",
        "topology.kryo.register, net.example.stranger.Marker$AsState",
        "topology.state.kryo.register, net.example.stranger.Marker$AsState"
    })
    void aClassThatTheTopologyListsIsRestored(String setting, String entry) {
        Map<String, Object> conf = Map.of(setting, List.of(entry));
        Marker.AsState value = new Marker.AsState(1);

        assertThat(serializer(conf).deserialize(serializer(conf).serialize(value)))
                .usingRecursiveComparison()
                .isEqualTo(value);
    }

    private static DefaultStateSerializer<Object> serializer(Map<String, Object> settings) {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("words", new TestWordSpout());
        builder.setBolt("baskets", new BasketBolt()).shuffleGrouping("words");
        Map<String, Object> conf = Utils.merge(Utils.readDefaultConfig(), settings);
        StormTopology topology = builder.createTopology();
        return new DefaultStateSerializer<>(
                conf,
                new TopologyContext(
                        topology, conf, Map.of(), Map.of(), Map.of(), null, "id", null, null, 1, 1, null, null, null,
                        null, null, null, null));
    }

    /** With the ids that stock gives to its two registrations, and no check. */
    private static byte[] writtenByStock(Object value) {
        Kryo kryo = new Kryo();
        kryo.setRegistrationRequired(false);
        kryo.register(TupleImpl.class, kryo.getSerializer(String.class));
        kryo.register(Optional.class);
        Output output = new Output(256, -1);
        kryo.writeClassAndObject(output, value);
        return output.toBytes();
    }
}
