package org.apache.storm.spam.files;

import java.nio.charset.Charset;
import java.util.Arrays;

/** Finds LF, CRLF and CR among encoded bytes, so that a place in a file is a byte offset in any encoding. */
public final class LineBreaks {
    private final byte[] lf;
    private final byte[] cr;

    LineBreaks(Charset charset) {
        lf = "\n".getBytes(charset);
        cr = "\r".getBytes(charset);
    }

    /** Not so in an encoding that learns its byte order from the start of the file. */
    public static boolean canBeFoundIn(Charset charset) {
        return charset.canEncode() && "\n\n".getBytes(charset).length == 2 * "\n".getBytes(charset).length;
    }

    int width() {
        return lf.length;
    }

    /** The index of the next break, or the array's length. */
    int next(byte[] bytes, int from) {
        byte lfStart = lf[0];
        byte crStart = cr[0];
        for (int i = from; i < bytes.length; i += lf.length) {
            if ((bytes[i] == lfStart && isAt(lf, bytes, i)) || (bytes[i] == crStart && isAt(cr, bytes, i))) {
                return i;
            }
        }
        return bytes.length;
    }

    /** The index after the break at {@code index}; -1 if there is none, or it is a CR whose LF may yet come. */
    int after(byte[] bytes, int index) {
        int next = index + lf.length;
        if (index < bytes.length && isAt(lf, bytes, index)) {
            return next;
        } else if (next + lf.length > bytes.length) {
            return -1;
        }
        return isAt(lf, bytes, next) ? next + lf.length : next;
    }

    private static boolean isAt(byte[] mark, byte[] bytes, int index) {
        return Arrays.equals(mark, 0, mark.length, bytes, index, Math.min(index + mark.length, bytes.length));
    }
}
