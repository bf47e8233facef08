package org.apache.storm.messaging.netty;

import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.storm.shade.io.netty.channel.EventLoopGroup;
import org.apache.storm.shade.io.netty.handler.ssl.SslContext;
import org.apache.storm.shade.io.netty.handler.ssl.SslContextBuilder;
import org.apache.storm.utils.ObjectReader;
import org.jspecify.annotations.Nullable;

/** TLS for a worker's connections to its peers. */
final class TlsClients {
    /** Storm 3.1's name for the setting. */
    private static final String VERIFY_HOST = "storm.messaging.netty.tls.hostnameVerification";

    /** By the threads that a worker's clients share, so each worker of a LocalCluster has its own. */
    private static final Map<EventLoopGroup, SslContext> CONTEXTS = Collections.synchronizedMap(new WeakHashMap<>());

    private TlsClients() {}

    /**
     * Refuses a peer whose certificate does not name the host that was dialled. Netty's own default follows a system
     * property, which a topology may set for another purpose.
     */
    static void verifyHost(SslContextBuilder client, Map<String, ?> conf) {
        client.endpointIdentificationAlgorithm(ObjectReader.getBoolean(conf.get(VERIFY_HOST), true) ? "HTTPS" : null);
    }

    /** One for all peers, or null without TLS. Each context watches its stores with two threads that never end. */
    static @Nullable SslContext context(EventLoopGroup worker, Map<String, Object> conf) {
        return CONTEXTS.computeIfAbsent(worker, key -> NettyTlsUtils.createSslContext(conf, false));
    }
}
