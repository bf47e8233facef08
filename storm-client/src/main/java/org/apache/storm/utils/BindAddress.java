package org.apache.storm.utils;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.ServerSocket;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.Map;
import org.apache.storm.Config;
import org.jspecify.annotations.Nullable;

/** The address on which a node's daemons and workers listen. Unset, they listen on every interface. */
public final class BindAddress {
    public static final String KEY = "storm.bind.address";

    private BindAddress() {}

    /** Where to listen for this port. */
    public static InetSocketAddress of(Map<String, ?> conf, int port) {
        return new InetSocketAddress(orElse(conf, null), port);
    }

    /** The configured address, or {@code fallback} if there is none. */
    public static @Nullable InetAddress orElse(Map<String, ?> conf, @Nullable InetAddress fallback) {
        Object value = conf.get(KEY);
        if (value == null) {
            return fallback;
        }
        String problem = KEY + " must be an address or a name of this host, but is \"" + value + "\".";
        try {
            InetAddress address = InetAddress.getByName(value.toString());
            if (address.isAnyLocalAddress()
                    || address.isLoopbackAddress()
                    || NetworkInterface.getByInetAddress(address) != null) {
                return address;
            }
        } catch (UnknownHostException | SocketException e) {
            throw new BadSettingException(problem, e);
        }
        throw new BadSettingException(problem);
    }

    /** Opens the port, as the daemons do to see whether it is free. */
    public static ServerSocket listen(Map<String, ?> conf, int port) throws IOException {
        return new ServerSocket(port, 0, orElse(conf, null));
    }

    /** The loopback address for this port. */
    public static InetSocketAddress loopback(int port) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    }

    /** Keeps a cluster within this host. */
    public static void useLoopback(Map<String, Object> conf) {
        conf.put(KEY, InetAddress.getLoopbackAddress().getHostAddress());
        conf.put(Config.STORM_LOCAL_HOSTNAME, conf.get(KEY));
    }

    /** A node that listens on one address must be called there, unless the operator has named it otherwise. */
    public static void advertise(Map<String, Object> conf) {
        if (conf.get(KEY) instanceof String address && !address.matches("[0.:]*")) {
            conf.putIfAbsent(Config.STORM_LOCAL_HOSTNAME, address);
        }
    }

    /** A topology's configuration holds a copy of Nimbus's address, but a worker listens on its own node's. */
    public static void useNodeSetting(Map<String, Object> nodeConf, Map<String, Object> topologyConf) {
        topologyConf.compute(KEY, (key, ofNimbus) -> nodeConf.get(KEY));
    }
}
