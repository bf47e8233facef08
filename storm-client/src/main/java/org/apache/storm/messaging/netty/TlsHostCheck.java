package org.apache.storm.messaging.netty;

import java.util.Map;
import org.apache.storm.shade.io.netty.handler.ssl.SslContextBuilder;
import org.apache.storm.utils.ObjectReader;

/** Makes a worker refuse a peer whose certificate does not name the host that it dialled. */
final class TlsHostCheck {
    /** Storm 3.1's name for the setting. */
    private static final String KEY = "storm.messaging.netty.tls.hostnameVerification";

    private TlsHostCheck() {}

    /** Netty's own default follows a system property, which a topology may set for another purpose. */
    static void apply(SslContextBuilder client, Map<String, ?> conf) {
        client.endpointIdentificationAlgorithm(ObjectReader.getBoolean(conf.get(KEY), true) ? "HTTPS" : null);
    }
}
