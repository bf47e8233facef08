package org.apache.storm.cli;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.storm.Config;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.ObjectReader;

/** Finds out within seconds that there is no Nimbus, where Storm's own client retries for a minute or more. */
public final class NimbusProbe {
    private static final int CONNECT_MILLIS = 3000;

    private NimbusProbe() {}

    /** Throws a {@link Refusal} unless one of the seeds accepts a connection. */
    public static void require(Map<String, Object> conf) {
        boolean tls = ObjectReader.getBoolean(conf.get(Config.NIMBUS_THRIFT_CLIENT_USE_TLS), false);
        int port = ObjectReader.getInt(conf.get(tls ? Config.NIMBUS_THRIFT_TLS_PORT : Config.NIMBUS_THRIFT_PORT));
        List<String> seeds = ObjectReader.getStrings(conf.get(Config.NIMBUS_SEEDS));
        if (!NimbusClient.isLocalOverride() && seeds.stream().noneMatch(host -> isListening(host, port))) {
            throw new Refusal("no Nimbus answers at "
                    + seeds.stream().map(host -> host + ":" + port).collect(Collectors.joining(" or "))
                    + ". To start a cluster on this machine, run `storm dev-zookeeper`, `storm nimbus` and"
                    + " `storm supervisor`, each in its own terminal. For a cluster elsewhere, set nimbus.seeds in"
                    + " storm.yaml.");
        }
    }

    static boolean isListening(String host, int port) {
        try (Socket socket = new Socket()) {
            socket.connect(new InetSocketAddress(host, port), CONNECT_MILLIS);
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
