package org.apache.storm.policy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.tuple.AddressedTuple;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.Test;

class DoorbellTest {
    private final Map<String, Object> conf = Utils.readDefaultConfig();
    private final List<Long> sleeps = new ArrayList<>();
    private long now = -5;
    private long taken;
    private int queued;
    private final Doorbell doorbell = new Doorbell(() -> queued, () -> taken, () -> now, sleeps::add);

    @Test
    void doesNotSleepOnATupleThatCameSinceTheLastLook() {
        queued = 1;
        doorbell.await();
        assertThat(sleeps).isEmpty();
    }

    @Test
    void declinesOnlyWhileTuplesComeDensely() {
        assertThat(sleepsAfter(1000, 4)).isTrue();
        assertThat(sleepsAfter(1, 40)).isTrue();
        assertThat(sleepsAfter(1000, 6)).isFalse();
        assertThat(sleepsAfter(1, 1_000_000)).isFalse();
        assertThat(sleepsAfter(11, 0)).isTrue();
        assertThat(sleeps).containsOnly(Doorbell.FALLBACK_NANOS);
    }

    @Test
    void replacesStocksDefaultNapsUnlessTuplesComeDensely() throws InterruptedException {
        IWaitStrategy ours = WakingWait.replacing(stock(), conf, doorbell);
        assertThat(ours.idle(0)).isEqualTo(1);
        assertThat(sleeps).isEmpty();
        assertThat(ours.idle(1)).isEqualTo(1);
        taken += 1000;
        assertThat(ours.idle(1)).isEqualTo(2);
        assertThat(sleeps).hasSize(1);
    }

    @Test
    void keepsWhatTheOperatorChose() throws InterruptedException {
        conf.put(Config.TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL2_COUNT, 2);
        IWaitStrategy ours = WakingWait.replacing(stock(), conf, doorbell);
        assertThat(ours.idle(ours.idle(ours.idle(0)))).isEqualTo(3);
        assertThat(sleeps).isEmpty();
        assertThat(ours.idle(3)).isEqualTo(3);
        assertThat(sleeps).hasSize(1);

        assertThat(WakingWait.replacing(new WaitStrategyPark(), conf, doorbell)).isInstanceOf(WaitStrategyPark.class);
        conf.put(Config.TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL3_SLEEP_MILLIS, 5);
        assertThat(WakingWait.replacing(stock(), conf, doorbell)).isInstanceOf(WaitStrategyProgressive.class);
    }

    @Test
    void aSpoutPollsSoonerAfterAnEmitAndThenAsInStock() throws InterruptedException {
        IWaitStrategy ours = SpoutWait.replacing(stock(), conf, doorbell);
        for (int i = 0, counter = 0; i < 100; i++) {
            counter = ours.idle(counter);
        }
        assertThat(sleeps).isSorted().startsWith(300_000L).endsWith(1_000_000L);
        assertThat(sleeps.stream().mapToLong(Long::longValue).sum()).isGreaterThan(75_000_000);

        conf.put(Config.TOPOLOGY_SPOUT_WAIT_PROGRESSIVE_LEVEL3_SLEEP_MILLIS, 5);
        assertThat(SpoutWait.replacing(stock(), conf, doorbell)).isInstanceOf(WaitStrategyProgressive.class);
    }

    @Test
    void anEmitThatIsHeldJustBeforeASleepSparesThatOne() {
        new HeldEmits(() -> doorbell).add(new AddressedTuple(1, null));
        doorbell.await();
        assertThat(sleeps).isEmpty();
        doorbell.await();
        assertThat(sleeps).hasSize(1);
    }

    @Test
    void anAckSparesASpoutItsNapUnlessAcksComeDensely() {
        queued = 1;
        doorbell.nap(7);
        assertThat(sleeps).isEmpty();
        taken += 1000;
        doorbell.nap(7);
        assertThat(sleeps).containsExactly(7L);
    }

    @Test
    void aBatchIsGatheredForAMillisecondUnlessItIsFullSooner() {
        for (int tuples : new int[] {0, 100, 1000}) {
            now += 1_000_000;
            taken += tuples;
            doorbell.awaitBatch(250);
        }
        assertThat(sleeps).containsExactly(Doorbell.FALLBACK_NANOS, 1_000_000L, 250_000L);
    }

    private IWaitStrategy stock() {
        IWaitStrategy stock = new WaitStrategyProgressive();
        stock.prepare(conf, IWaitStrategy.WaitSituation.BOLT_WAIT);
        return stock;
    }

    private boolean sleepsAfter(int millis, int tuplesInEach) {
        boolean slept = false;
        for (int i = 0; i < millis; i++) {
            now += 1_000_000;
            taken += tuplesInEach;
            slept = doorbell.await();
        }
        return slept;
    }
}
