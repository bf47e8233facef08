package org.apache.storm.jitter.web;

import com.google.common.net.InetAddresses;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.storm.DaemonConfig;
import org.apache.storm.cli.Refusal;
import org.apache.storm.utils.ObjectReader;
import org.jspecify.annotations.Nullable;

/**
 * Where the page listens, and for whom.
 *
 * @param host as the operator wrote it
 */
record UiSettings(String host, InetAddress address, int port, String title) {
    private static final int MAX_PORT = 65_535;

    /** Each of these asks for authentication or TLS, unless it is empty, false or not positive. */
    private static final List<String> PROTECTIONS = List.of(
            DaemonConfig.UI_FILTER,
            "ui.users",
            "ui.groups",
            DaemonConfig.UI_HTTPS_PORT,
            DaemonConfig.UI_HTTPS_KEYSTORE_PATH,
            DaemonConfig.UI_HTTPS_WANT_CLIENT_AUTH,
            DaemonConfig.UI_HTTPS_NEED_CLIENT_AUTH);

    /** {@code own} has the operator's settings without Storm's defaults, whose {@code ui.host} is every interface. */
    static UiSettings of(Map<String, Object> conf, Map<String, Object> own) {
        List<String> asked =
                PROTECTIONS.stream().filter(key -> isOn(conf.get(key))).toList();
        if (!asked.isEmpty()) {
            throw new Refusal("this page has neither authentication nor TLS, but the settings ask for them: "
                    + String.join(", ", asked) + ". Run it with a storm.yaml without these (--config), on loopback"
                    + " behind a proxy that provides both. Or run the UI of a stock Storm 2.8 install.");
        }
        int port = ObjectReader.getInt(conf.get(DaemonConfig.UI_PORT), 0);
        if (port < 1 || port > MAX_PORT) {
            throw new Refusal(DaemonConfig.UI_PORT + " must be from 1 to " + MAX_PORT + ".");
        }
        String host = Objects.toString(own.get(DaemonConfig.UI_HOST), "").strip();
        try {
            InetAddress address = host.isEmpty() ? InetAddress.getLoopbackAddress() : InetAddress.getByName(host);
            return new UiSettings(
                    host.isEmpty() ? address.getHostAddress() : host,
                    address,
                    port,
                    Objects.toString(conf.get(DaemonConfig.UI_TITLE), "Storm UI"));
        } catch (UnknownHostException e) {
            throw new Refusal(
                    DaemonConfig.UI_HOST + " must be an address or a name of this host, but is \"" + host + "\".");
        }
    }

    /**
     * On loopback, a request for another name comes from a web page whose own name was pointed at this machine. The
     * name is never looked up, and the port does not matter: a tunnel may change it.
     */
    boolean accepts(String requestedHost) {
        return !address.isLoopbackAddress()
                || requestedHost.equalsIgnoreCase("localhost")
                || requestedHost.equalsIgnoreCase(host)
                || (InetAddresses.isUriInetAddress(requestedHost)
                        && InetAddresses.forUriString(requestedHost).isLoopbackAddress());
    }

    String url() {
        return "http://" + InetAddresses.toUriString(address) + ":" + port + "/";
    }

    private static boolean isOn(@Nullable Object value) {
        return value instanceof Number number
                ? number.longValue() > 0
                : !List.of("null", "false", "", "[]").contains(String.valueOf(value));
    }
}
