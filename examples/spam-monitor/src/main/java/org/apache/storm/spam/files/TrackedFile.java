package org.apache.storm.spam.files;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.apache.storm.spam.files.LineReader.Line;
import org.apache.storm.spam.files.LineReader.Lines;
import org.apache.storm.spam.store.FileRecord;
import org.apache.storm.spam.text.Block;
import org.apache.storm.spam.text.Rejection;
import org.apache.storm.spam.text.Span;
import org.jspecify.annotations.Nullable;

/** One file's record, its reading position, and its blocks that are not acked yet. */
final class TrackedFile {
    /** Bounds a tuple, and with it the memory of all that are pending. */
    private static final int BLOCK_BYTES = 1 << 18;

    final FileRecord record;

    /** The listings in a row that did not have it. */
    int missed;

    private final Set<FileRecord> toSave;
    private final Deque<Receipt> pending = new ArrayDeque<>(1);

    /** Null until the content has been compared with the record. */
    private @Nullable Prefix next;

    private @Nullable Prefix seen;
    private long nextLine;
    private long sentBytes;

    /** Adds the record to {@code toSave} whenever it changes. */
    TrackedFile(FileRecord record, Set<FileRecord> toSave) {
        this.record = record;
        this.toSave = toSave;
        nextLine = record.resumeLine;
        sentBytes = record.doneBytes;
    }

    /** Whether the listed file begins with all the bytes that were read from this one. */
    boolean isContinuedBy(FileEntry entry) throws IOException {
        if (entry.size() < record.seenBytes) {
            return false;
        } else if (isUntouched(entry)) {
            return true;
        }
        try (FileChannel file = FileChannel.open(entry.path())) {
            if (seen != null && entry.inode() == record.inode && entry.size() > record.size) {
                // Comparing all of a growing file at every look would take quadratic time. This compares its end.
                seen.read(file, seen.length);
            } else {
                compare(file);
            }
            return true;
        } catch (FileChangedException e) {
            return false;
        }
    }

    void listedAs(FileEntry entry) {
        missed = 0;
        if (record.gone || !isUntouched(entry) || !entry.name().equals(record.name)) {
            record.gone = false;
            record.name = entry.name();
            record.inode = entry.inode();
            record.size = entry.size();
            record.modified = entry.modified();
            record.changed = entry.changed();
            if (record.seenBytes > 0) {
                toSave.add(record);
            }
        }
    }

    /** Makes the next look compare all of the content. */
    void doubt() {
        seen = null;
        record.changed = 0;
    }

    long unsentBytes() {
        return record.size - sentBytes;
    }

    long nextLine() {
        return nextLine;
    }

    boolean hasPending() {
        return !pending.isEmpty();
    }

    /** A line's second version must not overtake its first. */
    boolean awaitsAckOfHalfLine() {
        return hasPending() && pending.getLast().resumeByte < sentBytes;
    }

    Prefix position(FileChannel file) throws IOException {
        return next == null ? compare(file) : next;
    }

    /** Cuts the lines into blocks, which may be sent once the record is saved. */
    List<Delivery> take(Lines read, String folder, long from, int blockLines) {
        List<Line> lines = read.lines();
        List<Delivery> deliveries = new ArrayList<>();
        // A line that counted without its break does not count again when only the break follows.
        int first = from < record.doneBytes && lines.get(0).textEnd() <= record.doneBytes ? 1 : 0;
        long start = from;
        do {
            int end = first;
            while (end < lines.size()
                    && end - first < blockLines
                    && lines.get(end).end() - start <= BLOCK_BYTES) {
                end++;
            }
            end = Math.min(Math.max(end, first + 1), lines.size());
            boolean again = start < record.seenBytes;
            Span span = new Span(
                    record.id, folder, record.name, nextLine + first, nextLine + end - 1, again, read.unterminated());
            start = lines.get(end - 1).end();
            Receipt receipt = read.unterminated()
                    ? new Receipt(this, start, from, nextLine)
                    : new Receipt(this, start, start, nextLine + end);
            pending.add(receipt);
            deliveries.add(new Delivery(block(span, lines.subList(first, end)), receipt));
            first = end;
        } while (first < lines.size());
        advance(read);
        return deliveries;
    }

    /** Acks come in any order, and progress moves only over those with no gap before them. */
    void acked(Receipt receipt) {
        receipt.acked = true;
        while (hasPending() && pending.getFirst().acked) {
            Receipt done = pending.removeFirst();
            record.doneBytes = done.doneBytes;
            record.resumeByte = done.resumeByte;
            record.resumeLine = done.resumeLine;
            toSave.add(record);
        }
    }

    private void advance(Lines read) {
        next = read.next();
        nextLine = pending.getLast().resumeLine;
        sentBytes = read.seen().length;
        if (sentBytes > record.seenBytes) {
            seen = read.seen();
            record.seenBytes = sentBytes;
            record.seenSha256 = seen.sha256();
            record.headSha256 = seen.headSha256;
            toSave.add(record);
        }
    }

    /** The change time is compared too, because programs can set the modification time back. */
    private boolean isUntouched(FileEntry entry) {
        return entry.inode() == record.inode
                && entry.size() == record.size
                && entry.modified() == record.modified
                && entry.changed() == record.changed;
    }

    /** Returns the reading position. */
    private Prefix compare(FileChannel file) throws IOException {
        Prefix position = Prefix.empty().upTo(file, next == null ? record.resumeByte : next.length);
        Prefix all = position.upTo(file, record.seenBytes);
        if (all.length > 0 && !all.sha256().equals(record.seenSha256)) {
            throw new FileChangedException();
        }
        next = position;
        seen = all;
        return position;
    }

    private static Block block(Span span, List<Line> lines) {
        List<String> texts = new ArrayList<>(lines.size());
        List<Rejection> rejections = new ArrayList<>();
        for (Line line : lines) {
            String reason = line.rejection();
            if (reason != null) {
                rejections.add(new Rejection(span.firstLine() + texts.size(), reason, line.text()));
            }
            texts.add(reason == null ? line.text() : "");
        }
        return new Block(span, texts, rejections);
    }
}
