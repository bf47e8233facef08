package org.apache.storm.spam;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides what a spout sends next, and when. A fixed limit on pending tuples is not enough: a tuple that times out is
 * still in some queue, so replays behind a slow database would pile up without end, and all be late in turn. Here the
 * limit grows by one with a prompt ack, shrinks by one with a slow ack, and halves with a failure.
 */
final class Outbox<T> {
    /** Between attempts while everything fails. */
    static final Duration PAUSE = Duration.ofMillis(500);

    private final int maxPending;
    private final Duration slow;
    private final InstantSource clock;
    private final Deque<T> failed = new ArrayDeque<>();
    private final Map<T, Instant> pendingSince = new HashMap<>();
    private int limit = 1;
    private Instant resumeAt = Instant.MIN;

    Outbox(int maxPending, Duration timeout, InstantSource clock) {
        // The limit may double before the first slow ack arrives, and those tuples must still be in time.
        this.slow = timeout.dividedBy(4);
        this.maxPending = maxPending;
        this.clock = clock;
    }

    /** Replays come before anything from {@code source}, so no more than {@code maxPending} are ever held. */
    @Nullable
    T next(Supplier<@Nullable T> source) {
        if (pendingSince.size() >= limit || clock.instant().isBefore(resumeAt)) {
            return null;
        }
        T next = failed.isEmpty() ? source.get() : failed.removeFirst();
        if (next != null) {
            pendingSince.put(next, clock.instant());
        }
        return next;
    }

    void acked(T tuple) {
        Instant sent = pendingSince.remove(tuple);
        boolean prompt = clock.instant().minus(slow).isBefore(sent);
        limit = prompt ? Math.min(limit + 1, maxPending) : Math.max(limit - 1, 1);
        resumeAt = Instant.MIN;
    }

    void failed(T tuple) {
        pendingSince.remove(tuple);
        failed.add(tuple);
        if (limit == 1) {
            resumeAt = clock.instant().plus(PAUSE);
        }
        limit = Math.max(limit / 2, 1);
    }

    boolean isEmpty() {
        return pendingSince.isEmpty() && failed.isEmpty();
    }
}
