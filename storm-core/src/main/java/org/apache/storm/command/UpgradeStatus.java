package org.apache.storm.command;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.VersionInfo;

/** {@code storm upgrade-status}. */
public final class UpgradeStatus {
    private UpgradeStatus() {}

    public static void main(String[] args) throws Exception {
        Map<String, Object> options = CLI.boolOpt("r", "rollback").parse(args);
        if (!List.of().equals(options.get("ARGS"))) {
            throw new IllegalArgumentException("unexpected arguments: " + options.get("ARGS"));
        }
        boolean rollback = Boolean.TRUE.equals(options.get("r"));
        NimbusClient.withConfiguredClient(nimbus -> System.out.print(describe(Inventory.of(nimbus), rollback)));
    }

    static String describe(Inventory cluster, boolean rollback) {
        List<List<String>> rows = new ArrayList<>(List.of(List.of("PROCESS", "WHERE", "VERSION", "")));
        cluster.masters()
                .forEach(it -> rows.add(
                        List.of("nimbus", it.host() + ":" + it.port(), it.version(), it.leader() ? "leader" : "")));
        cluster.nodes().forEach(it -> rows.add(List.of("supervisor", it.host(), it.version(), it.id())));
        cluster.workers()
                .forEach(it -> rows.add(List.of("worker", it.host() + ":" + it.port(), it.version(), it.topology())));

        StringBuilder text = new StringBuilder(TextTable.of(rows, Set.of())).append('\n');
        if (cluster.masters().stream().anyMatch(it -> it.leader() && UpgradeAdvice.isStock(it.version()))) {
            text.append("The leading Nimbus is stock, and cannot tell the workers' versions.\n");
        }
        String next =
                rollback ? UpgradeAdvice.rollback(cluster) : UpgradeAdvice.upgrade(cluster, VersionInfo.getVersion());
        return text.append("Next: ").append(next).append('\n').toString();
    }
}
