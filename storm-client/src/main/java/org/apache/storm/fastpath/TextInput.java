package org.apache.storm.fastpath;

import com.esotericsoftware.kryo.io.Input;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Kryo's input from an array, which copies a long ASCII text in bulk: the other half of {@link TextOutput}. */
public final class TextInput extends Input {
    private static final long HIGH_BITS = 0x8080808080808080L;

    public TextInput() {
        super(1);
    }

    @Override
    public @Nullable String readString() {
        int start = position;
        int length = readVarIntFlag() ? readVarIntFlag(true) - 1 : 0;
        if (length >= TextOutput.LONG_TEXT && length <= limit - position && isAscii(length)) {
            position += length;
            return new String(buffer, position - length, length, StandardCharsets.ISO_8859_1);
        }
        position = start;
        return super.readString();
    }

    /** Looks at eight bytes at a time. The last eight may overlap those before them. */
    private boolean isAscii(int length) {
        ByteBuffer bytes = ByteBuffer.wrap(buffer);
        int last = position + length - Long.BYTES;
        long bits = bytes.getLong(last);
        for (int i = position; i < last; i += Long.BYTES) {
            bits |= bytes.getLong(i);
        }
        return (bits & HIGH_BITS) == 0;
    }
}
