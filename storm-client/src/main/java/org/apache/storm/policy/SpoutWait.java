package org.apache.storm.policy;

import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.utils.ObjectReader;

/**
 * How a spout with nothing to emit waits, in place of Storm's default sleep of a millisecond. Nothing announces its
 * next tuple, so it must poll: sooner right after an emit, when more is likely to follow, and soon as seldom as stock.
 * An ack ends the wait. Substituted in the worker, like {@link WakingWait}. Internal.
 */
public final class SpoutWait implements IWaitStrategy {
    private static final long FIRST_NAP_NANOS = 300_000;

    /** Naps stay under half of stock's for 8 ms after an emit. In all that costs about 25 more polls. */
    private static final long GROWTH_NANOS = 10_000;

    /** This many steps lead to stock's millisecond. */
    private static final int STEPS = 70;

    private final Doorbell doorbell;

    private SpoutWait(Doorbell doorbell) {
        this.doorbell = doorbell;
    }

    /** Anything but Storm's defaults is the operator's choice, and is returned as it is. */
    public static IWaitStrategy replacing(IWaitStrategy configured, Map<String, Object> conf, Doorbell doorbell) {
        boolean isDefault = configured.getClass() == WaitStrategyProgressive.class
                && ObjectReader.getLong(conf.get(Config.TOPOLOGY_SPOUT_WAIT_PROGRESSIVE_LEVEL1_COUNT)) == 0
                && ObjectReader.getLong(conf.get(Config.TOPOLOGY_SPOUT_WAIT_PROGRESSIVE_LEVEL2_COUNT)) == 0
                && ObjectReader.getLong(conf.get(Config.TOPOLOGY_SPOUT_WAIT_PROGRESSIVE_LEVEL3_SLEEP_MILLIS)) == 1;
        return isDefault ? new SpoutWait(doorbell) : configured;
    }

    @Override
    public void prepare(Map<String, Object> conf, WaitSituation situation) {}

    @Override
    public int idle(int idleCounter) {
        doorbell.nap(FIRST_NAP_NANOS + idleCounter * GROWTH_NANOS);
        return Math.min(idleCounter + 1, STEPS);
    }
}
