package org.apache.storm.spam;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides what a spout sends next, and when. A fixed limit on pending tuples is not enough: a tuple that times out is
 * still in some queue, so replays behind a slow database would pile up without end, and all be late in turn. Here the
 * limit halves with each failure and grows by one with each ack.
 */
final class Outbox<T> {
    /** Between attempts while everything fails. */
    static final Duration PAUSE = Duration.ofMillis(500);

    private final int maxPending;
    private final InstantSource clock;
    private final Deque<T> failed = new ArrayDeque<>();
    private int limit = 1;
    private int pending;
    private Instant resumeAt = Instant.MIN;

    Outbox(int maxPending, InstantSource clock) {
        this.maxPending = maxPending;
        this.clock = clock;
    }

    /** Replays come before anything from {@code source}, so no more than {@code maxPending} are ever held. */
    @Nullable
    T next(Supplier<@Nullable T> source) {
        if (pending >= limit || clock.instant().isBefore(resumeAt)) {
            return null;
        }
        T next = failed.isEmpty() ? source.get() : failed.removeFirst();
        if (next != null) {
            pending++;
        }
        return next;
    }

    void acked() {
        pending--;
        limit = Math.min(limit + 1, maxPending);
        resumeAt = Instant.MIN;
    }

    void failed(T tuple) {
        pending--;
        failed.add(tuple);
        if (limit == 1) {
            resumeAt = clock.instant().plus(PAUSE);
        }
        limit = Math.max(limit / 2, 1);
    }

    boolean isEmpty() {
        return pending == 0 && failed.isEmpty();
    }
}
