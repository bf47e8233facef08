package org.apache.storm.spam.files;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.apache.storm.spam.files.LineReader.Lines;
import org.apache.storm.spam.store.Database;
import org.apache.storm.spam.store.FileRecord;
import org.apache.storm.spam.store.Ledger;
import org.jspecify.annotations.Nullable;

/**
 * Hands out the lines of one folder that are not done yet: it lists the folder, reads each file as far as it was
 * listed, and lists again. A file's fingerprint is saved <em>before</em> the lines that it covers are handed out, so
 * after any crash a file id and a line number still mean the same line.
 *
 * <p>After a {@code DatabaseException}, close it and make another.
 */
public final class FolderReader implements AutoCloseable {
    private final Path folder;
    private final String name;
    private final ReadSettings settings;
    private final Consumer<String> problems;
    private final Ledger ledger;
    private final Recognizer recognizer;
    private final LineReader lineReader;
    private final Pace pace;

    private final Set<FileRecord> toSave = new HashSet<>();
    private final Deque<Map.Entry<FileEntry, TrackedFile>> toRead = new ArrayDeque<>();
    private final Deque<Delivery> ready = new ArrayDeque<>();
    private final Set<String> unfinished = new TreeSet<>();
    private final Map<FileEntry, String> undecodable = new HashMap<>();

    /** Of the first file in {@code toRead}. While it is open, renaming or deleting that file changes nothing. */
    private @Nullable FileChannel channel;

    /** {@code problems} hears of each file that cannot be read, again at every look. The other files go on. */
    public FolderReader(
            Path folder, ReadSettings settings, Database database, InstantSource clock, Consumer<String> problems) {
        this.folder = folder;
        this.name = String.valueOf(folder.getFileName());
        this.settings = settings;
        this.problems = problems;
        ledger = new Ledger(database, name);
        lineReader = new LineReader(settings);
        pace = new Pace(settings, clock);
        recognizer = new Recognizer(name, ledger, toSave, (entry, failure) -> failed(entry.path(), failure));
    }

    /** Null if there is nothing for now. */
    public @Nullable Delivery next() {
        if (ready.isEmpty() && toRead.isEmpty() && !isExhausted() && pace.isTimeToLook()) {
            look();
        }
        while (ready.isEmpty() && !toRead.isEmpty()) {
            if (!readSome(toRead.getFirst().getKey(), toRead.getFirst().getValue())) {
                toRead.removeFirst();
                close();
            }
        }
        return ready.poll();
    }

    /** Whether a single run has handed out all that it will. */
    public boolean isExhausted() {
        return ready.isEmpty() && toRead.isEmpty() && pace.hasLookedEnough(!unfinished.isEmpty());
    }

    /** The files that the last look had to leave for later, because they are being written. */
    public List<String> unfinished() {
        return List.copyOf(unfinished);
    }

    public long unreadBytes() {
        return toRead.stream().mapToLong(file -> file.getValue().unsentBytes()).sum();
    }

    public void saveProgress() {
        if (!toSave.isEmpty()) {
            ledger.save(toSave);
            toSave.clear();
        }
    }

    @Override
    public void close() {
        try {
            if (channel != null) {
                channel.close();
                channel = null;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void look() {
        unfinished.clear();
        List<FileEntry> entries;
        try {
            entries = Listing.of(folder, this::failed);
        } catch (IOException e) {
            pace.looked(List.of());
            problems.accept("cannot read the folder " + folder + ": " + reason(e)
                    + ". It must be at this path on every host that may run its reader.");
            return;
        }
        pace.looked(entries);
        undecodable.keySet().retainAll(new HashSet<>(entries));
        undecodable.values().forEach(problems);
        // The recognizer asks the database about files that have gone.
        saveProgress();
        recognizer.recognize(entries, pace::isQuiet).forEach((entry, file) -> {
            if (file.unsentBytes() > 0 && file.awaitsAckOfHalfLine()) {
                unfinished.add(entry.path().toString());
            } else if (file.unsentBytes() > 0 && !undecodable.containsKey(entry)) {
                toRead.add(Map.entry(entry, file));
            }
        });
    }

    /** Returns whether the file has more. */
    private boolean readSome(FileEntry entry, TrackedFile file) {
        try {
            if (channel == null) {
                channel = FileChannel.open(entry.path());
                if (!Files.getAttribute(entry.path(), "unix:ino").equals(entry.inode())) {
                    throw new FileChangedException();
                }
            }
            Prefix from = file.position(channel);
            boolean quiet = pace.isQuiet(entry) && channel.size() == entry.size();
            Lines lines = lineReader.read(channel, from, entry.size(), quiet);
            if (lines.lines().isEmpty()) {
                unfinished.add(entry.path().toString());
                return false;
            }
            List<Delivery> deliveries = file.take(lines, name, from.length, settings.blockLines());
            saveProgress();
            ready.addAll(deliveries);
            return file.unsentBytes() > 0;
        } catch (CharacterCodingException e) {
            String problem = entry.path() + ", line " + file.nextLine() + ", is not valid " + settings.encoding()
                    + ", so the file is read no further. Name its encoding with --encoding, such as GBK or UTF-16LE."
                    + " If the line is just damaged, --reject-undecodable sets it aside.";
            undecodable.put(entry, problem);
            problems.accept(problem);
        } catch (IOException e) {
            file.doubt();
            failed(entry.path(), e);
        }
        return false;
    }

    private void failed(Path file, IOException failure) {
        if (failure instanceof FileChangedException || failure instanceof NoSuchFileException) {
            unfinished.add(file.toString());
        } else {
            problems.accept("cannot read " + file + ": " + reason(failure) + ".");
        }
    }

    private static String reason(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "it does not exist";
        }
        return failure instanceof AccessDeniedException ? "permission denied" : String.valueOf(failure.getMessage());
    }
}
