package org.apache.storm.spam.files;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.ArrayList;
import java.util.List;
import org.apache.storm.spam.files.Prefix.Window;
import org.jspecify.annotations.Nullable;

/** Turns the next bytes of a file into lines, in bounded memory however long a line is. */
final class LineReader {
    static final int MAX_LINE_BYTES = 1 << 16;

    /** Bounds the memory for a window of very short lines. */
    private static final int MAX_LINES = 1 << 15;

    private final CharsetDecoder decoder;
    private final LineBreaks breaks;
    private final boolean rejectUndecodable;

    /** {@code textEnd} and {@code end} are the file's offsets before and after the line break. */
    record Line(String text, @Nullable String rejection, long textEnd, long end) {}

    /** {@code seen} covers the lines. So does {@code next}, but for a line without a break, which comes alone. */
    record Lines(List<Line> lines, Prefix next, Prefix seen) {
        boolean unterminated() {
            return next.length < seen.length;
        }
    }

    LineReader(ReadSettings settings) {
        Charset charset = Charset.forName(settings.encoding());
        decoder = charset.newDecoder();
        breaks = new LineBreaks(charset);
        rejectUndecodable = settings.rejectUndecodable();
    }

    /**
     * Returns no lines if all that is left before {@code limit} is half a line, in a file that is not quiet.
     *
     * @throws CharacterCodingException if the very next line does not decode
     */
    Lines read(FileChannel file, Prefix from, long limit, boolean quiet) throws IOException {
        Window window = from.read(file, limit);
        List<Line> lines = new ArrayList<>();
        int start = window.start;
        while (lines.size() < MAX_LINES) {
            int end = breaks.next(window.bytes, start);
            int after = breaks.after(window.bytes, end);
            if (after < 0) {
                break;
            }
            try {
                lines.add(line(window, start, window.offsetOf(end), window.offsetOf(after)));
            } catch (CharacterCodingException e) {
                if (lines.isEmpty()) {
                    throw e;
                }
                break;
            }
            start = after;
        }
        if (lines.isEmpty()) {
            return lineWithoutBreak(file, from, window, limit, quiet);
        }
        Prefix next = window.upTo(start);
        return new Lines(lines, next, next);
    }

    /** It is either the last line, or longer than a window. */
    private Lines lineWithoutBreak(FileChannel file, Prefix from, Window first, long limit, boolean quiet)
            throws IOException {
        Window window = first;
        while (window.offsetOf(window.bytes.length) < limit) {
            // The last character is read again, as it may be a CR.
            window = window.upTo(window.bytes.length - breaks.width()).read(file, limit);
            int end = breaks.next(window.bytes, window.start);
            int after = breaks.after(window.bytes, end);
            if (after >= 0) {
                Prefix next = window.upTo(after);
                return new Lines(List.of(line(first, first.start, window.offsetOf(end), next.length)), next, next);
            }
        }
        if (!quiet) {
            return new Lines(List.of(), from, from);
        }
        long textEnd = window.offsetOf(breaks.next(window.bytes, window.start));
        return new Lines(List.of(line(first, first.start, textEnd, limit)), from, window.whole());
    }

    private Line line(Window window, int start, long textEnd, long end) throws CharacterCodingException {
        long length = textEnd - window.offsetOf(start);
        String rejection = "the line is longer than " + MAX_LINE_BYTES + " bytes";
        if (length <= MAX_LINE_BYTES) {
            try {
                ByteBuffer bytes = ByteBuffer.wrap(window.bytes, start, (int) length);
                return new Line(decoder.decode(bytes).toString(), null, textEnd, end);
            } catch (CharacterCodingException e) {
                if (!rejectUndecodable) {
                    throw e;
                }
                rejection = "the line is not valid " + decoder.charset() + ", which --encoding names";
            }
        }
        String kept = new String(window.bytes, start, (int) Math.min(length, MAX_LINE_BYTES), decoder.charset());
        return new Line(kept, rejection, textEnd, end);
    }
}
