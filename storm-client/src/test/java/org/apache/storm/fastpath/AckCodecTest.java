package org.apache.storm.fastpath;

import static org.apache.storm.daemon.Acker.ACKER_ACK_STREAM_ID;
import static org.apache.storm.daemon.Acker.ACKER_INIT_STREAM_ID;
import static org.assertj.core.api.Assertions.assertThat;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.storm.Config;
import org.apache.storm.serialization.KryoValuesSerializer;
import org.apache.storm.serialization.SerializableSerializer;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.Test;

class AckCodecTest {
    private final Map<String, Object> conf = new HashMap<>(Utils.readDefaultConfig());
    private final AckCodec codec = new AckCodec(conf);
    private final KryoValuesSerializer kryo = new KryoValuesSerializer(conf);

    @Property(tries = 500, seed = "1889")
    void itWritesAndReadsTheBytesOfKryo(@ForAll long root, @ForAll long value, @ForAll @IntRange(min = 0) int task) {
        assertSameAsKryo(ACKER_ACK_STREAM_ID, new AckValues(root, value), new Values(root, value));
        assertSameAsKryo(ACKER_INIT_STREAM_ID, new AckValues(root, value, task), new Values(root, value, task));
    }

    @Test
    void usersValuesAreLeftToKryoEvenIfTheyLookLikeAnAck() {
        Output out = new Output(64);
        assertThat(codec.write(new Values(1L, 2L), out)).isFalse();
        assertThat(out.position()).isZero();
        assertDeclined(codec, "default", new Values(1L, 2L));
    }

    @Test
    void otherShapesOnAnAckersStreamAreLeftToKryo() {
        for (String stream : List.of(ACKER_ACK_STREAM_ID, ACKER_INIT_STREAM_ID)) {
            assertDeclined(codec, stream, new Values());
            assertDeclined(codec, stream, new Values(1, 2));
            assertDeclined(codec, stream, Arrays.asList(1L, null));
            assertDeclined(codec, stream, new Values(1L, 2L, 3L));
            assertDeclined(codec, stream, new Values(1L, "two", 3));
            assertDeclined(codec, stream, new Values(1L, 2L, "three"));
            assertDeclined(codec, stream, new Values(1L, 2L, -1));
        }
    }

    @Test
    void aTopologysOwnSerializerIsNeverPassedBy() {
        for (Class<?> number : List.of(Long.class, Integer.class)) {
            conf.remove(Config.TOPOLOGY_KRYO_REGISTER);
            Config.registerSerialization(conf, number, SerializableSerializer.class);
            AckCodec declining = new AckCodec(conf);
            assertThat(declining.write(new AckValues(1, 2, 3), new Output(64))).isFalse();
            assertDeclined(declining, ACKER_INIT_STREAM_ID, new Values(1L, 2L, 3));
        }
    }

    private void assertSameAsKryo(String stream, AckValues ours, Values stock) {
        Output out = new Output(64);
        assertThat(codec.write(ours, out)).isTrue();
        assertThat(out.toBytes()).isEqualTo(kryo.serialize(stock));
        Input in = new Input(kryo.serialize(stock));
        assertThat(codec.read(stream, in)).isEqualTo(stock).hasSameHashCodeAs(stock);
        assertThat(in.position()).isEqualTo(in.limit());
    }

    private void assertDeclined(AckCodec reader, String stream, List<Object> values) {
        Input in = new Input(kryo.serialize(values));
        assertThat(reader.read(stream, in)).isNull();
        assertThat(in.position()).isZero();
    }
}
