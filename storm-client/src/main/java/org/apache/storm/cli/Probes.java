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

/** Finds out within seconds that a daemon is not there, where Storm's own clients retry for a minute or more. */
public final class Probes {
    private static final int CONNECT_MILLIS = 3000;

    private Probes() {}

    /** Throws a {@link Refusal} unless one of the seeds accepts a connection. */
    public static void requireNimbus(Map<String, Object> conf) {
        boolean tls = ObjectReader.getBoolean(conf.get(Config.NIMBUS_THRIFT_CLIENT_USE_TLS), false);
        if (!NimbusClient.isLocalOverride()) {
            require(
                    "Nimbus",
                    conf,
                    Config.NIMBUS_SEEDS,
                    tls ? Config.NIMBUS_THRIFT_TLS_PORT : Config.NIMBUS_THRIFT_PORT);
        }
    }

    static void requireZooKeeper(Map<String, Object> conf) {
        require("ZooKeeper", conf, Config.STORM_ZOOKEEPER_SERVERS, Config.STORM_ZOOKEEPER_PORT);
    }

    static boolean isListening(String host, int port) {
        try (Socket socket = new Socket()) {
            socket.connect(new InetSocketAddress(host, port), CONNECT_MILLIS);
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private static void require(String daemon, Map<String, Object> conf, String hostsKey, String portKey) {
        int port = ObjectReader.getInt(conf.get(portKey));
        List<String> hosts = ObjectReader.getStrings(conf.get(hostsKey));
        if (hosts.stream().noneMatch(host -> isListening(host, port))) {
            throw new Refusal("no " + daemon + " answers at "
                    + hosts.stream().map(host -> host + ":" + port).collect(Collectors.joining(" or "))
                    + ". To start a cluster on this machine, run `storm dev-cluster up`."
                    + " For a cluster elsewhere, set " + hostsKey + " in storm.yaml.");
        }
    }
}
