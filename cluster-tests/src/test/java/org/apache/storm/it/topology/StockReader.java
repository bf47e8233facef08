package org.apache.storm.it.topology;

import java.util.Map;
import org.apache.storm.generated.ExecutorSummary;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.TopologyInfo;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.Utils;
import org.apache.storm.utils.VersionInfo;

/** Prints what a stock client reads from Nimbus. */
public final class StockReader {
    private StockReader() {}

    /** Takes a topology's name, and the acks that its spout's heartbeat should soon show. */
    public static void main(String[] args) throws Exception {
        System.out.println("client " + VersionInfo.getVersion());
        NimbusClient.withConfiguredClient(nimbus -> {
            for (int i = 0; i < 100 && acked(nimbus, args[0]) != Long.parseLong(args[1]); i++) {
                Utils.sleep(300);
            }
            System.out.println("acked " + acked(nimbus, args[0]));
            System.out.println("supervisors " + nimbus.getClusterInfo().get_supervisors_size());
            for (TopologySummary topology : nimbus.getTopologySummaries()) {
                TopologyInfo info = nimbus.getTopologyInfo(topology.get_id());
                int workers = nimbus.getTopologyPageInfo(topology.get_id(), ":all-time", true)
                        .get_workers_size();
                System.out.printf(
                        "topology %s %s with %d workers and %d executors too many%n",
                        topology.get_id(),
                        topology.get_status(),
                        workers,
                        info.get_executors_size() - topology.get_num_executors());
            }
        });
    }

    private static long acked(Nimbus.Iface nimbus, String name) throws TException {
        return nimbus.getTopologyInfoByName(name).get_executors().stream()
                .filter(executor -> executor.get_component_id().equals("ids") && executor.is_set_stats())
                .map(ExecutorSummary::get_stats)
                .map(stats -> stats.get_specific().get_spout().get_acked().getOrDefault(":all-time", Map.of()))
                .mapToLong(byStream -> byStream.getOrDefault("default", 0L))
                .sum();
    }
}
