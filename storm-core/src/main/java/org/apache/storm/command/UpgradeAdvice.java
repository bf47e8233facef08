package org.apache.storm.command;

import java.util.Optional;
import java.util.function.Predicate;
import org.apache.storm.command.Inventory.Node;

/**
 * The next step of {@code docs/upgrade.md}. Only our Nimbus can tell the workers' versions, so it comes first on the
 * way up and last on the way back.
 *
 * @param target names the version to reach
 * @param isThere whether a process of this version has reached it
 */
record UpgradeAdvice(Inventory cluster, String target, Predicate<String> isThere) {

    static String upgrade(Inventory cluster, String version) {
        UpgradeAdvice advice = new UpgradeAdvice(cluster, version, version::equals);
        return advice.nimbus().or(advice::nodes).orElseGet(advice::finished);
    }

    static String rollback(Inventory cluster) {
        UpgradeAdvice advice = new UpgradeAdvice(cluster, "stock Storm", UpgradeAdvice::isStock);
        return advice.nodes().or(advice::nimbus).orElseGet(advice::finished);
    }

    /** Apache's versions have no suffix. */
    static boolean isStock(String version) {
        return !version.contains("-");
    }

    /** The leader is listed last, so leadership moves only once. */
    private Optional<String> nimbus() {
        return cluster.masters().stream()
                .filter(master -> !isThere.test(master.version()))
                .map(master -> "restart Nimbus on " + master.host() + " from " + target + ".")
                .findFirst();
    }

    /** One node is finished before the next is begun. */
    private Optional<String> nodes() {
        for (Node node : cluster.nodes()) {
            long left = workersLeft(worker -> worker.nodeId().equals(node.id()));
            if (isThere.test(node.version()) && left > 0) {
                return Optional.of(replace(node) + " It has adopted " + left
                        + " of the old workers. If you have just done this, wait for the new ones to start.");
            }
        }
        return cluster.nodes().stream()
                .filter(node -> !isThere.test(node.version()))
                .map(this::replace)
                .findFirst()
                .or(() -> cluster.workers().stream()
                        .filter(worker -> !isThere.test(worker.version()))
                        .map(worker -> "start the supervisor on " + worker.host() + " from " + target
                                + ": its workers run without one.")
                        .findFirst());
    }

    /** A running supervisor may halt when {@code kill_workers} removes the files that it is reading. */
    private String replace(Node node) {
        return "stop the supervisor on " + node.host() + ", run `storm kill_workers` there, and start it from " + target
                + ".";
    }

    private long workersLeft(Predicate<Inventory.Worker> where) {
        return cluster.workers().stream()
                .filter(where)
                .filter(worker -> !isThere.test(worker.version()))
                .count();
    }

    private String finished() {
        return cluster.unread().isEmpty()
                ? "nothing. The cluster runs " + target + "."
                : "run this again as a user who may read " + String.join(", ", cluster.unread())
                        + ", whose workers are not listed.";
    }
}
