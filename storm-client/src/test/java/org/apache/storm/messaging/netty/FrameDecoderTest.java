package org.apache.storm.messaging.netty;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.apache.storm.messaging.TaskMessage;
import org.apache.storm.serialization.KryoValuesDeserializer;
import org.apache.storm.serialization.KryoValuesSerializer;
import org.apache.storm.shade.io.netty.buffer.ByteBuf;
import org.apache.storm.shade.io.netty.buffer.Unpooled;
import org.apache.storm.shade.io.netty.channel.ChannelInboundHandlerAdapter;
import org.apache.storm.shade.io.netty.channel.embedded.EmbeddedChannel;
import org.apache.storm.utils.Utils;

/** Against Storm's own encoders, with the bytes cut as a network may cut them. */
class FrameDecoderTest {
    private static final Map<String, Object> CONF = Utils.readDefaultConfig();
    private static final KryoValuesDeserializer KRYO = new KryoValuesDeserializer(CONF);
    private static final FrameRules SERVER = FrameRules.ofServer(CONF, batch -> {});
    private static final FrameRules CLIENT = FrameRules.ofClient(CONF);

    @Property(seed = "1", tries = 200)
    void everyTupleArrivesOnceAndInOrder(
            @ForAll @Size(max = 8) List<@Size(max = 40) byte[]> tuples, @ForAll @IntRange(min = 1, max = 99) int cut) {
        ByteBuf wire = Unpooled.buffer();
        tuples.forEach(tuple -> write(wire, 7, tuple));
        EmbeddedChannel channel = new EmbeddedChannel(new FrameDecoder(SERVER, KRYO));
        assertThat(feed(channel, wire, cut))
                .isEqualTo(tuples.stream().map(HexFormat.of()::formatHex).toList());
        assertThat(channel.isOpen()).isTrue();
    }

    @Property(seed = "2", tries = 50)
    void aLoadIsNotLostToTheStatusBehindIt(@ForAll @IntRange(min = 1, max = 99) int cut) throws IOException {
        EmbeddedChannel channel = new EmbeddedChannel(new FrameDecoder(CLIENT, KRYO));
        assertThat(feed(channel, loadAndStatus(), cut)).containsExactly("01", "BackPressureStatus");
    }

    @Property(seed = "3", tries = 50)
    void nothingButTheHandshakeIsReadUntilItEnds(@ForAll @IntRange(min = 1, max = 99) int cut) throws IOException {
        EmbeddedChannel channel = new EmbeddedChannel(new FrameDecoder(CLIENT, KRYO));
        channel.pipeline().addLast(CLIENT.handshakeHandler, new ChannelInboundHandlerAdapter());
        ByteBuf wire = loadAndStatus();
        new SaslMessageToken(new byte[9]).write(wire);
        assertThat(feed(channel, wire, cut)).containsExactly("SaslMessageToken");
        channel.pipeline().remove(CLIENT.handshakeHandler);
        assertThat(feed(channel, loadAndStatus(), cut)).containsExactly("01", "BackPressureStatus");
    }

    @Property(seed = "4", tries = 1000)
    void noBytesThrowPastTheDecoder(
            @ForAll @Size(max = 40) byte[] bytes, @ForAll boolean server, @ForAll @IntRange(min = 1, max = 9) int cut) {
        EmbeddedChannel channel = new EmbeddedChannel(new FrameDecoder(server ? SERVER : CLIENT, KRYO));
        assertThat(feed(channel, Unpooled.wrappedBuffer(bytes), cut)).hasSizeLessThanOrEqualTo(bytes.length / 2);
        channel.checkException();
    }

    private static ByteBuf loadAndStatus() throws IOException {
        ByteBuf wire = Unpooled.buffer();
        write(wire, Server.LOAD_METRICS_TASK_ID, new byte[] {1});
        ByteBuf status = new BackPressureStatus().buffer(wire.alloc(), new KryoValuesSerializer(CONF));
        wire.writeBytes(status);
        status.release();
        return wire;
    }

    private static void write(ByteBuf wire, int task, byte[] payload) {
        MessageBatch batch = new MessageBatch(1);
        batch.add(new TaskMessage(task, payload));
        batch.write(wire);
    }

    /** Returns each tuple's bytes, and each other message's class. */
    private static List<String> feed(EmbeddedChannel channel, ByteBuf wire, int cut) {
        while (wire.isReadable() && channel.isOpen()) {
            channel.writeInbound(wire.readBytes(Math.min(cut, wire.readableBytes())));
        }
        List<String> decoded = new ArrayList<>();
        for (Object message = channel.readInbound(); message != null; message = channel.readInbound()) {
            if (message instanceof List<?> batch) {
                batch.forEach(each -> decoded.add(HexFormat.of().formatHex(((TaskMessage) each).message())));
            } else {
                decoded.add(message.getClass().getSimpleName());
            }
        }
        return decoded;
    }
}
