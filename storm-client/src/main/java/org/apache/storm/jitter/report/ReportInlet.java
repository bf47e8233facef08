package org.apache.storm.jitter.report;

import java.util.function.Consumer;

/** The end of the fast lane at a connection to another worker. */
public interface ReportInlet {
    /** The listener runs on the transport's thread, and must not block. */
    void subscribe(Consumer<byte[]> listener);

    void unsubscribe(Consumer<byte[]> listener);

    /** Storm notices a lost connection when it sends, and nothing is sent to a shunned worker: so ask. */
    default void reconnect() {}
}
