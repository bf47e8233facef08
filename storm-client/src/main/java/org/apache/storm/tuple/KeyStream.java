package org.apache.storm.tuple;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Ids that cannot be foretold from earlier ones: AES in counter mode, under a random key. Whoever can guess a tuple
 * tree's ids can ack or fail it, and {@link SecureRandom} itself is too slow to call for each tuple.
 */
final class KeyStream {
    private static final int AES_BYTES = 16;

    /** Spreads the cost of a call to the cipher over 128 ids. */
    private static final byte[] ZEROS = new byte[128 * Long.BYTES];

    private static final SecureRandom KEYS = new SecureRandom();

    /** A bolt may emit from any thread, and a stream for each needs no lock. */
    private static final ThreadLocal<KeyStream> OF_THREAD = ThreadLocal.withInitial(KeyStream::new);

    private final ByteBuffer unused = ByteBuffer.allocate(ZEROS.length).position(ZEROS.length);
    private final Cipher cipher;

    private KeyStream() {
        byte[] key = new byte[AES_BYTES];
        KEYS.nextBytes(key);
        try {
            cipher = Cipher.getInstance("AES/CTR/NoPadding");
            cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"), new IvParameterSpec(new byte[AES_BYTES]));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Tuple ids need AES/CTR, which this JVM's security providers lack.", e);
        }
    }

    static long nextId() {
        KeyStream stream = OF_THREAD.get();
        if (!stream.unused.hasRemaining()) {
            stream.refill();
        }
        return stream.unused.getLong();
    }

    private void refill() {
        try {
            unused.clear().limit(cipher.update(ZEROS, 0, ZEROS.length, unused.array()));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
