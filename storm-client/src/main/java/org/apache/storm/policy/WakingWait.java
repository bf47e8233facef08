package org.apache.storm.policy;

import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.utils.ObjectReader;

/**
 * Storm's progressive wait for a bolt, with a {@link Doorbell} in place of its naps and sleeps. The worker
 * substitutes it, because a class that the configuration named would be stored with the topology and
 * crash a stock worker. Internal.
 */
public final class WakingWait implements IWaitStrategy {
    /** Storm's default. Any other number of naps is the operator's choice, and is kept. */
    private static final long DEFAULT_NAPS = 1000;

    private final IWaitStrategy stock;
    private final long stockSteps;
    private final Doorbell doorbell;

    private WakingWait(IWaitStrategy stock, long stockSteps, Doorbell doorbell) {
        this.stock = stock;
        this.stockSteps = stockSteps;
        this.doorbell = doorbell;
    }

    /** Another strategy, or another length of sleep, is the operator's choice and is returned as it is. */
    public static IWaitStrategy replacing(IWaitStrategy configured, Map<String, Object> conf, Doorbell doorbell) {
        if (configured.getClass() != WaitStrategyProgressive.class
                || ObjectReader.getLong(conf.get(Config.TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL3_SLEEP_MILLIS)) != 1) {
            return configured;
        }
        long spins = ObjectReader.getLong(conf.get(Config.TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL1_COUNT));
        long naps = ObjectReader.getLong(conf.get(Config.TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL2_COUNT));
        return new WakingWait(configured, spins + (naps == DEFAULT_NAPS ? 0 : naps), doorbell);
    }

    /** For Storm's own system bolt, whose wait is no setting: stock looks for its ticks every 5 ms. */
    public static IWaitStrategy ofSystemBolt(IWaitStrategy stock, Doorbell doorbell) {
        return new WakingWait(stock, 0, doorbell);
    }

    @Override
    public void prepare(Map<String, Object> conf, WaitSituation situation) {
        stock.prepare(conf, situation);
    }

    @Override
    public int idle(int idleCounter) throws InterruptedException {
        return idleCounter >= stockSteps && doorbell.await() ? idleCounter : stock.idle(idleCounter);
    }
}
