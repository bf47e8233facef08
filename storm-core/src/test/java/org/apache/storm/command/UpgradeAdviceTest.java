package org.apache.storm.command;

import static org.apache.storm.command.Inventory.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.storm.command.Inventory.Master;
import org.apache.storm.command.Inventory.Node;
import org.apache.storm.command.Inventory.Worker;
import org.junit.jupiter.api.Test;

/** The turns that the upgrade test's cluster does not take. */
class UpgradeAdviceTest {
    private static final String STOCK = "2.8.3";
    private static final String OURS = "2.8.3-jitter.2";
    private static final List<Master> UPGRADED = List.of(new Master("m", 1, true, OURS));

    @Test
    void aNodeThatIsBegunIsFinishedFirstWhereverItIsInTheList() {
        Inventory cluster = new Inventory(
                UPGRADED,
                List.of(new Node("1", "a", STOCK), new Node("2", "b", OURS)),
                List.of(worker("1", UNKNOWN), worker("2", OURS), worker("2", UNKNOWN)),
                List.of());
        assertThat(UpgradeAdvice.upgrade(cluster, OURS))
                .startsWith("stop the supervisor on b, run `storm kill_workers`")
                .contains(" 1 of");
        assertThat(UpgradeAdvice.rollback(cluster))
                .startsWith("stop the supervisor on b")
                .endsWith("from stock Storm.");
    }

    @Test
    void anOlderBuildOfOursIsNeitherUpgradedNorStock() {
        Inventory cluster =
                new Inventory(List.of(new Master("m", 1, true, "2.8.3-jitter.1")), List.of(), List.of(), List.of());
        assertThat(UpgradeAdvice.upgrade(cluster, OURS)).isEqualTo("restart Nimbus on m from " + OURS + ".");
        assertThat(UpgradeAdvice.rollback(cluster)).isEqualTo("restart Nimbus on m from stock Storm.");
    }

    @Test
    void itIsNotFinishedWhileWorkersAreUnseenOrWithoutASupervisor() {
        assertThat(UpgradeAdvice.upgrade(new Inventory(UPGRADED, List.of(), List.of(), List.of("secret")), OURS))
                .contains("may read secret");
        Inventory orphan = new Inventory(UPGRADED, List.of(), List.of(worker("gone", UNKNOWN)), List.of());
        assertThat(UpgradeAdvice.upgrade(orphan, OURS)).startsWith("start the supervisor on host-gone");
    }

    @Test
    void aForgedVersionCannotDriveTheTerminal() {
        Inventory cluster = new Inventory(UPGRADED, List.of(), List.of(worker("1", "\033[2J\nNext")), List.of());
        assertThat(UpgradeStatus.describe(cluster, false)).contains("?[2J?Next");
    }

    private static Worker worker(String node, String version) {
        return new Worker("t", node, "host-" + node, 6700, version);
    }
}
