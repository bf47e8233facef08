package org.apache.storm.daemon.drpc;

import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a function's queue only while a request waits in it, because clients make up the names. Each change runs under
 * the map's lock for that function, so no request joins a queue that is being dropped.
 */
final class RequestQueues {
    private final ConcurrentHashMap<String, ConcurrentLinkedQueue<OutstandingRequest>> queues;

    RequestQueues(ConcurrentHashMap<String, ConcurrentLinkedQueue<OutstandingRequest>> queues) {
        this.queues = queues;
    }

    static void requireName(@Nullable String function) {
        if (function == null) {
            throw new IllegalArgumentException("A DRPC request must name its function.");
        }
    }

    void add(String function, OutstandingRequest request) {
        change(function, queue -> queue.add(request));
    }

    void remove(OutstandingRequest request) {
        change(request.getFunction(), queue -> queue.remove(request));
    }

    @Nullable
    OutstandingRequest poll(String function) {
        requireName(function);
        // Spouts poll all the time, and mostly find nothing.
        if (!queues.containsKey(function)) {
            return null;
        }
        AtomicReference<OutstandingRequest> first = new AtomicReference<>();
        change(function, queue -> first.set(queue.poll()));
        return first.get();
    }

    private void change(String function, Consumer<ConcurrentLinkedQueue<OutstandingRequest>> change) {
        queues.compute(function, (name, existing) -> {
            ConcurrentLinkedQueue<OutstandingRequest> queue =
                    existing == null ? new ConcurrentLinkedQueue<>() : existing;
            change.accept(queue);
            return queue.isEmpty() ? null : queue;
        });
    }
}
