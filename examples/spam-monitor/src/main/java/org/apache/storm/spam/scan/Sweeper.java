package org.apache.storm.spam.scan;

import org.apache.storm.utils.Utils;

/**
 * Keeps a scan's memory near what it needs. The serial collector fills the whole heap before it collects old garbage,
 * and a smaller heap would fail with many provinces or keywords.
 */
final class Sweeper {
    private static final long LEAST_BYTES = 256L << 20;
    private static final long PAUSE_MILLIS = 50;

    private Sweeper() {}

    static void start() {
        Thread.ofPlatform().name("sweeper").daemon().start(() -> {
            long limit = LEAST_BYTES;
            while (true) {
                Utils.sleepNoSimulation(PAUSE_MILLIS);
                if (usedBytes() > limit) {
                    System.gc();
                    limit = Math.max(LEAST_BYTES, 2 * usedBytes());
                }
            }
        });
    }

    private static long usedBytes() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
