package org.apache.storm.fastpath;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.storm.daemon.Acker;
import org.apache.storm.serialization.KryoValuesSerializer;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads {@link AckValues} as the very bytes that Kryo would, without looking up a class for each number. A
 * topology may have serializers of its own, which would write others: this codec then declines everything.
 */
public final class AckCodec {
    /** Kryo's ids for the two classes, as it writes them. */
    private static final byte INT = 2;

    private static final byte LONG = 9;

    /** A list starts with its length plus one, and a flag if its elements are of one class. */
    private static final byte THREE_MIXED = 4;

    private static final byte TWO_ALIKE = (byte) 0x83;
    private static final byte NONE_NULL = 0;

    private final boolean applies;

    public AckCodec(Map<String, Object> conf) {
        KryoValuesSerializer kryo = new KryoValuesSerializer(conf);
        applies = agrees(kryo, new AckValues(Long.MIN_VALUE, 1)) && agrees(kryo, new AckValues(-1, 1L << 40, 300));
    }

    /** False leaves the values to Kryo. */
    public boolean write(List<Object> values, Output out) {
        if (applies && values instanceof AckValues ack) {
            encode(ack, out);
            return true;
        }
        return false;
    }

    /** Null leaves the input to Kryo, as it was. */
    public @Nullable List<Object> read(@Nullable String stream, Input in) {
        int start = in.position();
        if (applies && Acker.ACKER_ACK_STREAM_ID.equals(stream)) {
            if (in.readByte() == TWO_ALIKE && in.readByte() == LONG && in.readByte() == NONE_NULL) {
                return new AckValues(in.readVarLong(false), in.readVarLong(false));
            }
        } else if (applies && Acker.ACKER_INIT_STREAM_ID.equals(stream)) {
            AckValues init = readInit(in);
            if (init != null) {
                return init;
            }
        }
        in.setPosition(start);
        return null;
    }

    private static @Nullable AckValues readInit(Input in) {
        if (in.readByte() != THREE_MIXED || in.readByte() != LONG) {
            return null;
        }
        long root = in.readVarLong(false);
        if (in.readByte() != LONG) {
            return null;
        }
        long value = in.readVarLong(false);
        int spoutTask = in.readByte() == INT ? in.readVarInt(false) : AckValues.NO_SPOUT;
        return spoutTask == AckValues.NO_SPOUT ? null : new AckValues(root, value, spoutTask);
    }

    private static void encode(AckValues ack, Output out) {
        if (ack.spoutTask == AckValues.NO_SPOUT) {
            out.writeByte(TWO_ALIKE);
            out.writeByte(LONG);
            out.writeByte(NONE_NULL);
            out.writeVarLong(ack.root, false);
            out.writeVarLong(ack.value, false);
        } else {
            out.writeByte(THREE_MIXED);
            out.writeByte(LONG);
            out.writeVarLong(ack.root, false);
            out.writeByte(LONG);
            out.writeVarLong(ack.value, false);
            out.writeByte(INT);
            out.writeVarInt(ack.spoutTask, false);
        }
    }

    private static boolean agrees(KryoValuesSerializer kryo, AckValues sample) {
        Output ours = new Output(Long.SIZE);
        encode(sample, ours);
        return Arrays.equals(ours.toBytes(), kryo.serialize(sample));
    }
}
