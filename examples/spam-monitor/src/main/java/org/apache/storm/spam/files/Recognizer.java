package org.apache.storm.spam.files;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.storm.spam.store.FileRecord;
import org.apache.storm.spam.store.Ledger;

/**
 * Decides which known file each listed file is. Names are reused and so are inodes, so they only propose: a file is a
 * known one if it begins with every byte that was read from that one. Proposals are tried for all files by inode, then
 * by name, then by content alone, and a known file is given out once. Hence a copy beside its original is a new file.
 */
final class Recognizer {
    /** One listing can miss a file that is being renamed. */
    private static final int MISSES_UNTIL_GONE = 2;

    private final String folder;
    private final Ledger ledger;
    private final Set<FileRecord> toSave;
    private final BiConsumer<FileEntry, IOException> failures;
    private final Map<String, TrackedFile> known = new HashMap<>();

    private final Set<TrackedFile> taken = new HashSet<>();
    private final Set<FileEntry> postponed = new HashSet<>();
    private final Map<FileEntry, TrackedFile> found = new HashMap<>();

    private interface Proposer {
        List<TrackedFile> candidatesFor(FileEntry entry) throws IOException;
    }

    Recognizer(String folder, Ledger ledger, Set<FileRecord> toSave, BiConsumer<FileEntry, IOException> failures) {
        this.folder = folder;
        this.ledger = ledger;
        this.toSave = toSave;
        this.failures = failures;
        ledger.load().forEach(this::track);
    }

    /** Keeps the order, and leaves out the files that cannot be told yet. */
    Map<FileEntry, TrackedFile> recognize(List<FileEntry> entries, Predicate<FileEntry> quiet) {
        known.values().removeIf(file -> file.record.gone || file.record.seenBytes == 0);
        taken.clear();
        postponed.clear();
        found.clear();

        Map<Long, List<TrackedFile>> byInode = newestFirstBy(record -> record.inode);
        match(entries, entry -> byInode.getOrDefault(entry.inode(), List.of()));
        Map<String, List<TrackedFile>> byName = newestFirstBy(record -> record.name);
        match(entries, entry -> namesake(entry, byName.getOrDefault(entry.name(), List.of()), quiet));
        Map<String, List<TrackedFile>> byHead = newestFirstBy(record -> record.headSha256);
        match(entries, entry -> lookalikes(entry, byHead));
        noteMissing();

        Map<FileEntry, TrackedFile> files = new LinkedHashMap<>();
        for (FileEntry entry : entries) {
            if (!postponed.contains(entry)) {
                TrackedFile file = found.computeIfAbsent(entry, unknown -> track(new FileRecord(folder)));
                file.listedAs(entry);
                files.put(entry, file);
            }
        }
        return files;
    }

    private void match(List<FileEntry> entries, Proposer proposer) {
        for (FileEntry entry : entries) {
            if (found.containsKey(entry) || postponed.contains(entry)) {
                continue;
            }
            try {
                for (TrackedFile file : proposer.candidatesFor(entry)) {
                    if (!taken.contains(file) && file.isContinuedBy(entry)) {
                        taken.add(file);
                        found.put(entry, file);
                        break;
                    }
                }
            } catch (IOException e) {
                postponed.add(entry);
                failures.accept(entry, e);
            }
        }
    }

    private List<TrackedFile> namesake(FileEntry entry, List<TrackedFile> present, Predicate<FileEntry> quiet)
            throws IOException {
        Optional<TrackedFile> last = present.stream()
                .filter(file -> !taken.contains(file))
                .findFirst()
                .or(() -> ledger.goneWithName(entry.name()).map(this::track));
        if (last.isPresent() && !quiet.test(entry) && mayBecome(entry, last.get().record)) {
            throw new FileChangedException();
        }
        return last.stream().toList();
    }

    /** A file that is being copied over its older self is at first shorter than that. */
    private static boolean mayBecome(FileEntry entry, FileRecord record) throws IOException {
        return entry.size() < record.seenBytes
                && (entry.size() < Prefix.HEAD_BYTES || head(entry).equals(record.headSha256));
    }

    /** A few equal lines may be equal messages, so a short file must have kept its time as well. */
    private List<TrackedFile> lookalikes(FileEntry entry, Map<String, List<TrackedFile>> present) throws IOException {
        String head = head(entry);
        List<TrackedFile> files = new ArrayList<>(present.getOrDefault(head, List.of()));
        files.removeIf(file -> file.record.seenBytes < Prefix.HEAD_BYTES && file.record.modified != entry.modified());
        ledger.goneWithHead(head, Prefix.HEAD_BYTES, entry.modified()).forEach(record -> files.add(track(record)));
        return files;
    }

    private void noteMissing() {
        if (!postponed.isEmpty()) {
            return;
        }
        for (TrackedFile file : known.values()) {
            if (!taken.contains(file) && ++file.missed >= MISSES_UNTIL_GONE && !file.hasPending()) {
                file.record.gone = true;
                toSave.add(file.record);
            }
        }
    }

    private <K> Map<K, List<TrackedFile>> newestFirstBy(Function<FileRecord, K> key) {
        return known.values().stream()
                .filter(file -> !taken.contains(file))
                .sorted(Comparator.comparing((TrackedFile file) -> file.record.firstSeenAt)
                        .reversed())
                .collect(Collectors.groupingBy(file -> key.apply(file.record)));
    }

    private TrackedFile track(FileRecord record) {
        return known.computeIfAbsent(record.id, id -> new TrackedFile(record, toSave));
    }

    private static String head(FileEntry entry) throws IOException {
        try (FileChannel file = FileChannel.open(entry.path())) {
            return Prefix.empty().upTo(file, Math.min(entry.size(), Prefix.HEAD_BYTES)).headSha256;
        }
    }
}
