package org.apache.storm.daemon.drpc;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.generated.DistributedRPC;
import org.apache.storm.generated.DistributedRPCInvocations;
import org.apache.storm.metric.StormMetricsRegistry;
import org.apache.storm.security.auth.ThriftConnectionType;
import org.apache.storm.security.auth.ThriftServer;
import org.apache.storm.utils.ConfigUtils;
import org.apache.storm.utils.ObjectReader;
import org.apache.storm.utils.Utils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** {@code storm drpc}: Storm's request queue behind its two Thrift services. Stock's daemon also speaks HTTP. */
public final class DrpcDaemon {
    private static final Logger LOG = LoggerFactory.getLogger(DrpcDaemon.class);

    private DrpcDaemon() {}

    public static void main(String[] args) {
        Utils.setupDefaultUncaughtExceptionHandler();
        Map<String, Object> conf = ConfigUtils.readStormConfig();
        StormMetricsRegistry metrics = new StormMetricsRegistry();
        DRPC requests = new DRPC(metrics, conf);
        DRPCThrift service = new DRPCThrift(requests);

        List<ThriftServer> servers = new ArrayList<>();
        servers.add(new ThriftServer(
                conf, new DistributedRPCInvocations.Processor<>(service), ThriftConnectionType.DRPC_INVOCATIONS));
        if (ObjectReader.getInt(conf.get(Config.DRPC_PORT), -1) > 0) {
            servers.add(new ThriftServer(conf, new DistributedRPC.Processor<>(service), ThriftConnectionType.DRPC));
        }
        metrics.startMetricsReporters(conf);
        Utils.addShutdownHookWithForceKillIn1Sec(() -> {
            // First, so that waiting clients get an answer.
            requests.close();
            servers.forEach(ThriftServer::stop);
            metrics.stopMetricsReporters();
        });
        for (ThriftServer server : servers) {
            new Thread(server::serve, "serve-" + server.getType()).start();
            LOG.info("Serving {} over Thrift on port {}", server.getType(), server.getPort());
        }
    }
}
