package org.apache.storm.spam.scan;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.storm.cli.Refusal;
import org.apache.storm.spam.Observer;

/** What this process's one scan has done. Storm serializes the components, and only an enum stays the same object. */
@SuppressWarnings("ImmutableEnumChecker")
enum Tally implements Observer {
    INSTANCE;

    final Set<String> problems = new ConcurrentSkipListSet<>();
    final Set<String> unfinished = new ConcurrentSkipListSet<>();
    final CompletableFuture<Boolean> end = new CompletableFuture<>();

    private final AtomicLong lines = new AtomicLong();
    private final AtomicLong matched = new AtomicLong();
    private final AtomicLong rejected = new AtomicLong();
    private final Map<String, Long> unreadBytes = new ConcurrentHashMap<>();

    void expect(String folder) {
        unreadBytes.put(folder, 0L);
    }

    @Override
    public void committed(int moreLines, int moreMatched, int moreRejected) {
        lines.addAndGet(moreLines);
        matched.addAndGet(moreMatched);
        rejected.addAndGet(moreRejected);
    }

    @Override
    public void unread(String folder, long bytes) {
        unreadBytes.put(folder, bytes);
    }

    @Override
    public void problem(String message) {
        problems.add(message);
    }

    @Override
    public void databaseFailed(String message) {
        end.completeExceptionally(new Refusal(message));
    }

    @Override
    public void finished(String folder, List<String> unfinishedFiles) {
        unfinished.addAll(unfinishedFiles);
        unreadBytes.remove(folder);
        if (unreadBytes.isEmpty()) {
            end.complete(true);
        }
    }

    String progress() {
        long unread = unreadBytes.values().stream().mapToLong(Long::longValue).sum();
        return String.format("%,d lines read, %,d matched", lines.get(), matched.get())
                + (unread == 0 ? "" : String.format(", %,.0f MB to go", unread / 1e6));
    }

    String summary() {
        return "lines=" + lines + " matched=" + matched + " rejected=" + rejected;
    }
}
