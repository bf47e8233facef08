package org.apache.storm.policy;

import java.util.concurrent.locks.LockSupport;
import java.util.function.IntSupplier;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets the idle consumer of one queue sleep until something is published, where stock Storm looks again every
 * millisecond. A wake-up costs the producer a system call and breaks up batches, so while tuples come densely the
 * consumer is left to wait as in stock. Internal.
 *
 * <p>No wake-up is lost: a producer moves the queue's index and then reads {@link #sleeper}, and the consumer writes
 * that field and then reads the index. All four accesses are volatile, so at least one side sees the other.
 */
public final class Doorbell {
    /** The longest sleep. The consumer has one duty that does not ring: to pass on new credentials. */
    static final long FALLBACK_NANOS = 100_000_000;

    /** Each tuple draws this much from the budget, which refills with time: waking ends at 5,000 tuples a second. */
    private static final long TUPLE_NANOS = 200_000;

    /** The budget holds a burst of fifty tuples, and can be overdrawn by as much. */
    private static final long BUDGET_NANOS = 50 * TUPLE_NANOS;

    private static final long BATCH_NANOS = 1_000_000;

    private final IntSupplier queued;
    private final LongSupplier taken;
    private final LongSupplier clock;
    private final LongConsumer park;

    private volatile @Nullable Thread sleeper;
    private volatile boolean summoned;
    private long budgetNanos = BUDGET_NANOS;
    private long lastTaken;
    private long lastWait;

    /** Takes how many tuples the queue holds, and how many have ever left it. */
    public Doorbell(IntSupplier queued, LongSupplier taken) {
        this(queued, taken, System::nanoTime, LockSupport::parkNanos);
    }

    Doorbell(IntSupplier queued, LongSupplier taken, LongSupplier clock, LongConsumer park) {
        this.queued = queued;
        this.taken = taken;
        this.clock = clock;
        this.park = park;
        this.lastWait = clock.getAsLong();
    }

    /** For a producer, after it has published. */
    public void ring() {
        Thread thread = sleeper;
        if (thread != null) {
            // This may erase a later registration, but the permit that follows then ends that sleep.
            sleeper = null;
            LockSupport.unpark(thread);
        }
    }

    /** For whoever has left the consumer other work. It ends the current sleep, or else the next. */
    public void summon() {
        summoned = true;
        ring();
    }

    /**
     * For the consumer. It may return for no reason, and leaves an interrupt set.
     *
     * @return false, at once, if tuples come too densely
     */
    public boolean await() {
        if (isDense()) {
            return false;
        }
        sleep(FALLBACK_NANOS);
        return true;
    }

    /** For a consumer that has more to do than to consume. Dense tuples do not cut its nap short. */
    public void nap(long nanos) {
        if (isDense()) {
            park.accept(nanos);
        } else {
            sleep(nanos);
        }
    }

    /**
     * For a consumer that sends on in batches. Where {@link #await} declines, it gathers for a millisecond as in stock,
     * or for less if at the latest rate its queue would fill and hold up the producers.
     */
    public void awaitBatch(int tuples) {
        long waited = lastWait;
        long before = lastTaken;
        if (!await()) {
            park.accept(Math.min(BATCH_NANOS, (lastWait - waited) * tuples / Math.max(1, lastTaken - before)));
        }
    }

    private void sleep(long nanos) {
        sleeper = Thread.currentThread();
        if (summoned) {
            // This may erase a second summons, whose work is then there for the caller to find.
            summoned = false;
        } else if (queued.getAsInt() == 0) {
            park.accept(nanos);
        }
        sleeper = null;
    }

    private boolean isDense() {
        long now = clock.getAsLong();
        long tuples = taken.getAsLong();
        long left = budgetNanos + (now - lastWait) - (tuples - lastTaken) * TUPLE_NANOS;
        budgetNanos = Math.max(-BUDGET_NANOS, Math.min(BUDGET_NANOS, left));
        lastWait = now;
        lastTaken = tuples;
        return budgetNanos < 0;
    }
}
