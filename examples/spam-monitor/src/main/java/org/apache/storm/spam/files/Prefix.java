package org.apache.storm.spam.files;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.zip.CRC32C;

/**
 * The fingerprint of a file's first so many bytes. Immutable. All reading goes through it, and each read takes in the
 * end of what came before, so a file that is overwritten under the reader is noticed.
 */
final class Prefix {
    /** Files that begin with this many equal bytes are not alike by chance. Stored digests depend on it. */
    static final int HEAD_BYTES = 4096;

    /** What is read at a time, and so what one write of progress covers. */
    static final int WINDOW_BYTES = 1 << 20;

    private static final int OVERLAP_BYTES = 1 << 16;

    final long length;
    final String headSha256;

    private final MessageDigest digest;
    private final long overlapCrc;

    private Prefix(long length, String headSha256, MessageDigest digest, long overlapCrc) {
        this.length = length;
        this.headSha256 = headSha256;
        this.digest = digest;
        this.overlapCrc = overlapCrc;
    }

    static Prefix empty() {
        try {
            return new Prefix(0, "", MessageDigest.getInstance("SHA-256"), 0);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }

    String sha256() {
        return HexFormat.of().formatHex(copyOfDigest().digest());
    }

    /** The bytes that follow, up to the file's offset {@code limit} at most. */
    Window read(FileChannel file, long limit) throws IOException {
        int overlap = (int) Math.min(length, OVERLAP_BYTES);
        ByteBuffer buffer = ByteBuffer.allocate(overlap + (int) Math.min(WINDOW_BYTES, limit - length));
        while (buffer.hasRemaining()) {
            if (file.read(buffer, length - overlap + buffer.position()) < 0) {
                throw new FileChangedException();
            }
        }
        if (overlapCrc(buffer.array(), overlap) != overlapCrc) {
            throw new FileChangedException();
        }
        return new Window(buffer.array(), overlap);
    }

    Prefix upTo(FileChannel file, long limit) throws IOException {
        Prefix prefix = this;
        while (prefix.length < limit) {
            prefix = prefix.read(file, limit).whole();
        }
        return prefix;
    }

    private MessageDigest copyOfDigest() {
        try {
            return (MessageDigest) digest.clone();
        } catch (CloneNotSupportedException e) {
            throw new IllegalStateException("The JDK's SHA-256 can be cloned", e);
        }
    }

    private static long overlapCrc(byte[] bytes, int end) {
        CRC32C crc = new CRC32C();
        int count = Math.min(end, OVERLAP_BYTES);
        crc.update(bytes, end - count, count);
        return crc.getValue();
    }

    /** Bytes of the file. Those from the index {@code start} follow the prefix. */
    final class Window {
        final byte[] bytes;
        final int start;

        private Window(byte[] bytes, int start) {
            this.bytes = bytes;
            this.start = start;
        }

        long offsetOf(int index) {
            return length + index - start;
        }

        Prefix whole() {
            return upTo(bytes.length);
        }

        Prefix upTo(int index) {
            MessageDigest longer = copyOfDigest();
            longer.update(bytes, start, index - start);
            String head = headSha256;
            if (length < HEAD_BYTES) {
                // The overlap then reaches back to the file's first byte.
                head = index <= HEAD_BYTES ? new Prefix(0, "", longer, 0).sha256() : upTo(HEAD_BYTES).headSha256;
            }
            return new Prefix(offsetOf(index), head, longer, overlapCrc(bytes, index));
        }
    }
}
