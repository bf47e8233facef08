package org.apache.storm.jitter.view;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.storm.Config;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.NimbusSummary;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.ObjectReader;
import org.jspecify.annotations.Nullable;

/** A lasting connection to the leading Nimbus, for a caller that asks again soon and so wants no retries. */
public final class NimbusLink implements AutoCloseable {
    /** Storm's default would wait ten minutes for a frozen Nimbus. */
    private static final int TIMEOUT_MILLIS = 20_000;

    private final Map<String, Object> conf;
    private @Nullable NimbusClient client;
    private @Nullable List<String> leader;

    public NimbusLink(Map<String, Object> conf) {
        this.conf = new HashMap<>(conf);
        this.conf.put(Config.STORM_NIMBUS_RETRY_TIMES, 0);
    }

    public Nimbus.Iface nimbus() {
        if (client == null) {
            client = NimbusClient.Builder.withConf(conf)
                    .withTimeout(TIMEOUT_MILLIS)
                    .build();
        }
        return client.getClient();
    }

    /** Also follows a change of leader, because a standby goes on answering with what it last knew. */
    public ClusterSummary cluster() throws TException {
        ClusterSummary cluster = nimbus().getClusterInfo();
        List<String> before = leader;
        leader = cluster.get_nimbuses().stream()
                .filter(NimbusSummary::is_isLeader)
                .map(it -> it.get_host() + ":" + it.get_port())
                .toList();
        if (before != null && !before.equals(leader)) {
            close();
        }
        return cluster;
    }

    /** Drops the connection after a failure, and returns a sentence about it. */
    public String lost(Exception failure) {
        close();
        return failure instanceof AuthorizationException
                ? "Nimbus does not allow this user to list the cluster."
                : away();
    }

    /** For any thread. */
    public String away() {
        boolean tls = ObjectReader.getBoolean(conf.get(Config.NIMBUS_THRIFT_CLIENT_USE_TLS), false);
        Object port = conf.get(tls ? Config.NIMBUS_THRIFT_TLS_PORT : Config.NIMBUS_THRIFT_PORT);
        return ObjectReader.getStrings(conf.get(Config.NIMBUS_SEEDS)).stream()
                .map(host -> host + ":" + port)
                .collect(Collectors.joining(" or ", "Nimbus is away: no leader answers at ", "."));
    }

    @Override
    public void close() {
        leader = null;
        if (client != null) {
            client.close();
            client = null;
        }
    }
}
