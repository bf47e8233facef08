package org.apache.storm.policy;

import java.util.function.Supplier;
import org.apache.storm.shade.org.jctools.queues.MpscChunkedArrayQueue;
import org.apache.storm.tuple.AddressedTuple;

/**
 * An executor's emits that wait for room downstream. Only its own thread sends them on, and a bolt may emit from any
 * other while that one sleeps, so each wakes it. Internal.
 */
public final class HeldEmits extends MpscChunkedArrayQueue<AddressedTuple> {
    /** Both sizes are Storm's. */
    private static final int CHUNK = 1024;

    private static final int MOST = 1 << 30;

    private final Supplier<Doorbell> executor;

    public HeldEmits(Supplier<Doorbell> executor) {
        super(CHUNK, MOST);
        this.executor = executor;
    }

    @Override
    public boolean offer(AddressedTuple emit) {
        boolean held = super.offer(emit);
        executor.get().summon();
        return held;
    }
}
