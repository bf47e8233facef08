package org.apache.storm.daemon.nimbus;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.storm.utils.ConfigUtils;
import org.apache.storm.utils.Secrets;

/** The settings that leave Nimbus for a topology or a tool. */
final class SharedConf {
    /** No worker needs these: it has its topology's own ZooKeeper secret, and is no Thrift or HTTPS server. */
    private static final Pattern OF_DAEMONS = Pattern.compile("storm\\.zookeeper\\.auth\\.payload"
            + "|(nimbus|supervisor)\\.thrift\\.tls\\.server\\.\\w+\\.password"
            + "|(ui|logviewer|drpc)\\.https\\.\\w+\\.password");

    private static final Pattern CLIENT_KEYS =
            Pattern.compile("nimbus\\.thrift\\.tls\\.client\\.(keystore|truststore|key|cert)\\.path");

    private SharedConf() {}

    /** What a topology inherits from the cluster's settings, and so what its owner and its code can read. */
    static Map<String, Object> inherited(Map<String, Object> conf) {
        Map<String, Object> inherited = new HashMap<>(conf);
        inherited.keySet().removeIf(OF_DAEMONS.asMatchPredicate());
        return inherited;
    }

    /**
     * A topology's settings for tools. {@code storm upload-credentials} lays them over its own and then connects, so a
     * secret is left out and not masked, and so are the key stores that its own passwords would not open.
     */
    static Map<String, Object> forTools(Map<String, Object> topologyConf) {
        Map<String, Object> served = new HashMap<>(ConfigUtils.maskPasswords(topologyConf));
        served.values().removeIf(Secrets.MASK::equals);
        served.keySet().removeIf(CLIENT_KEYS.asMatchPredicate());
        return served;
    }
}
