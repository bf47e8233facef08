package org.apache.storm.messaging.netty;

import java.util.Map;
import org.apache.storm.messaging.TaskMessage;
import org.apache.storm.utils.BadSettingException;
import org.apache.storm.utils.RepeatedFault;
import org.slf4j.LoggerFactory;

/** How long a frame between workers may be. A frame holds one tuple. */
public final class FrameLimit {
    public static final String KEY = "storm.messaging.netty.max.frame.bytes";

    /** Room for a Kerberos ticket with many groups. A digest handshake needs some hundred bytes. */
    public static final int HANDSHAKE_BYTES = 64 << 10;

    /** A tuple of this size already takes a third of a default worker's heap while it is read. */
    private static final int DEFAULT_BYTES = 128 << 20;

    /** Storm's own frames, such as a large worker's load, must always fit. */
    private static final int LEAST_BYTES = 1 << 20;

    private static final int MOST_BYTES = 2_000_000_000;

    final int bytes;

    private final RepeatedFault oversized = new RepeatedFault(LoggerFactory.getLogger(FrameLimit.class));

    FrameLimit(Map<String, ?> conf) {
        bytes = read(conf);
    }

    /** Throws a {@link BadSettingException} for a bad value. */
    public static int read(Map<String, ?> conf) {
        Object value = conf.get(KEY);
        if (value == null) {
            return DEFAULT_BYTES;
        }
        if (value instanceof Number n && n.doubleValue() >= LEAST_BYTES && n.doubleValue() <= MOST_BYTES) {
            return n.intValue();
        }
        throw new BadSettingException(KEY + " must be a number of bytes from " + LEAST_BYTES + " to " + MOST_BYTES
                + ", but is " + value + ".");
    }

    /** For the sender, whose peer would close the connection and lose the tuples behind this one. */
    boolean admits(TaskMessage message) {
        byte[] tuple = message.message();
        if (tuple == null || tuple.length <= bytes) {
            return true;
        }
        oversized.occurred(() -> "Dropped a tuple for task " + message.task() + ": " + excess(tuple.length), null);
        return false;
    }

    String excess(int length) {
        return "its " + length + " bytes are more than the " + bytes + " that " + KEY + " allows.";
    }
}
