package org.apache.storm.fastpath;

import com.esotericsoftware.kryo.io.Output;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * Kryo's output into an array, which copies a long ASCII text in bulk where Kryo takes one character at a time. The
 * bytes are the same: the length plus one under a flag, and then the characters.
 */
public final class TextOutput extends Output {
    /** Kryo writes up to 32 characters in another form, and bulk gains little below this length. */
    static final int LONG_TEXT = 64;

    /** Characters at a time: few enough to stay in the core's nearest cache. */
    static final int PIECE = 1024;

    private final CharsetEncoder ascii = StandardCharsets.US_ASCII.newEncoder();
    private final CharBuffer piece = CharBuffer.allocate(PIECE);

    public TextOutput(int bufferSize, int maxBufferSize) {
        super(bufferSize, maxBufferSize);
    }

    @Override
    public void writeString(@Nullable String text) {
        int start = position;
        if (text == null || text.length() < LONG_TEXT || !writeIfAscii(text)) {
            position = start;
            super.writeString(text);
        }
    }

    private boolean writeIfAscii(String text) {
        int length = text.length();
        writeVarIntFlag(true, length + 1, true);
        require(length);
        ByteBuffer room = ByteBuffer.wrap(buffer, position, length);
        for (int from = 0; from < length; from += piece.limit()) {
            piece.clear().limit(Math.min(PIECE, length - from));
            text.getChars(from, from + piece.limit(), piece.array(), 0);
            ascii.encode(piece, room, false);
            if (piece.hasRemaining()) {
                return false;
            }
        }
        position += length;
        return true;
    }
}
