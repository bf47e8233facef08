package org.apache.storm.fastpath;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.io.IOException;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.storm.daemon.Acker;
import org.apache.storm.daemon.Task;
import org.apache.storm.executor.Executor;
import org.apache.storm.tuple.MessageId;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.TupleImpl;
import org.jspecify.annotations.Nullable;

/**
 * The id of a tuple that is in exactly one tree, as nearly all are: two longs, where stock has a hash map of five
 * objects. It never leaves its {@link TupleImpl}. Whoever asks that for the id gets one of stock's, which from then on
 * is the truth, since it may be changed.
 */
public final class OneAnchor extends MessageId {
    private final long root;
    private final long edge;

    /** Written under the lock. A thread that misses the write has not seen a change to its map either. */
    private @Nullable MessageId unfolded;

    public OneAnchor(long root, long edge) {
        super(Map.of());
        this.root = root;
        this.edge = edge;
    }

    /** Adds an edge to the tree of a lone anchor, and returns the new tuple's id. Null leaves the case to Storm. */
    public static @Nullable MessageId below(@Nullable Collection<Tuple> anchors, Random random) {
        if (!(anchors instanceof List<Tuple> list) || list.size() != 1) {
            return null;
        }
        OneAnchor id = of(list.get(0));
        if (id == null) {
            return null;
        }
        long edge = generateId(random);
        ((TupleImpl) list.get(0)).updateAckVal(edge);
        return new OneAnchor(id.root, edge);
    }

    /** Acks a tuple that is in one tree. Returns the anchors that are left for Storm to ack. */
    public static Map<Long, Long> ackIfLone(Tuple tuple, long edgesBelow, Task task, Executor executor) {
        AckValues ack = ackOf(tuple, edgesBelow);
        if (ack == null) {
            return tuple.getMessageId().getAnchorsToIds();
        }
        task.sendUnanchored(Acker.ACKER_ACK_STREAM_ID, ack, executor.getExecutorTransfer(), executor.getPendingEmits());
        // Unlike Map.of(), it is iterated without allocating.
        return Collections.emptyMap();
    }

    /** What acks a tuple, given the checksum of the edges below it. Null if it is not in one tree. */
    static @Nullable AckValues ackOf(Tuple tuple, long edgesBelow) {
        OneAnchor id = of(tuple);
        return id == null ? null : new AckValues(id.root, id.edge ^ edgesBelow);
    }

    public static void writeIdOf(Tuple tuple, Output out) throws IOException {
        OneAnchor id = of(tuple);
        if (id != null) {
            out.writeVarInt(1, true);
            out.writeLong(id.root);
            out.writeLong(id.edge);
        } else {
            tuple.getMessageId().serialize(out);
        }
    }

    /** The result is for a {@link TupleImpl} alone. */
    public static MessageId readId(Input in) throws IOException {
        int start = in.position();
        return switch (in.readVarInt(true)) {
            case 0 -> makeUnanchored();
            case 1 -> new OneAnchor(in.readLong(), in.readLong());
            default -> {
                in.setPosition(start);
                yield deserialize(in);
            }
        };
    }

    public synchronized MessageId unfold() {
        if (unfolded == null) {
            unfolded = makeRootId(root, edge);
        }
        return unfolded;
    }

    @Override
    public String toString() {
        return unfold().toString();
    }

    private static @Nullable OneAnchor of(Tuple tuple) {
        return tuple instanceof TupleImpl impl && impl.foldedId() instanceof OneAnchor id && id.unfolded == null
                ? id
                : null;
    }
}
