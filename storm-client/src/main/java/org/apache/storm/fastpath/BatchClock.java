package org.apache.storm.fastpath;

import java.util.function.LongSupplier;
import org.apache.storm.daemon.Acker;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.utils.Time;

/**
 * The time in milliseconds for an acker, which asks twice for each tree. While its executor works through a backlog,
 * one reading serves for several trees. For that executor's thread.
 */
public final class BatchClock implements LongSupplier {
    /** An acker asks this often in about 10 µs. */
    static final int USES = 32;

    private static final String KEY = BatchClock.class.getName();

    private final LongSupplier clock;
    private long millis;
    private int usesLeft;

    public BatchClock(LongSupplier clock) {
        this.clock = clock;
    }

    /** Only an acker takes it: no other bolt's calls are known to be short. */
    public void offerTo(TopologyContext task) {
        if (Acker.ACKER_COMPONENT_ID.equals(task.getThisComponentId())) {
            task.setExecutorData(KEY, this);
        }
    }

    /** The clock that was offered to this task, or else Storm's. */
    public static LongSupplier of(TopologyContext task) {
        return task.getExecutorData(KEY) instanceof BatchClock offered ? offered : Time::currentTimeMillis;
    }

    @Override
    public long getAsLong() {
        if (usesLeft == 0) {
            millis = clock.getAsLong();
            usesLeft = USES;
        }
        usesLeft--;
        return millis;
    }

    /** The executor may wait now. */
    public void expire() {
        usesLeft = 0;
    }
}
