package org.apache.storm.policy;

import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.utils.ObjectReader;

/**
 * Storm's progressive wait for a bolt, with a {@link Doorbell} in place of its last level. The worker substitutes it,
 * because a class that the configuration named would be stored with the topology and crash a stock worker. Internal.
 */
public final class WakingWait implements IWaitStrategy {
    private final IWaitStrategy firstLevels;
    private final long firstLevelSteps;
    private final Doorbell doorbell;

    private WakingWait(IWaitStrategy firstLevels, long firstLevelSteps, Doorbell doorbell) {
        this.firstLevels = firstLevels;
        this.firstLevelSteps = firstLevelSteps;
        this.doorbell = doorbell;
    }

    /** Another strategy, or another length of sleep, is the operator's choice and is returned as it is. */
    public static IWaitStrategy replacing(IWaitStrategy configured, Map<String, Object> conf, Doorbell doorbell) {
        if (configured.getClass() != WaitStrategyProgressive.class
                || ObjectReader.getLong(conf.get(Config.TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL3_SLEEP_MILLIS)) != 1) {
            return configured;
        }
        long steps = ObjectReader.getLong(conf.get(Config.TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL1_COUNT))
                + ObjectReader.getLong(conf.get(Config.TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL2_COUNT));
        return new WakingWait(configured, steps, doorbell);
    }

    @Override
    public void prepare(Map<String, Object> conf, WaitSituation situation) {
        firstLevels.prepare(conf, situation);
    }

    @Override
    public int idle(int idleCounter) throws InterruptedException {
        if (idleCounter < firstLevelSteps) {
            return firstLevels.idle(idleCounter);
        }
        doorbell.await();
        return idleCounter;
    }
}
