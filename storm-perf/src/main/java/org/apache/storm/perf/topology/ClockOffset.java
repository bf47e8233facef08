package org.apache.storm.perf.topology;

/**
 * How far this JVM's monotonic clock is ahead of a spout's. A ping is received after it was sent and before it was
 * acked, so each one confines the offset to an interval, and all together to the intersection of those. If that allows
 * zero, the two JVMs share a host and a clock: unrelated clocks differ by their hosts' uptimes.
 */
final class ClockOffset {
    private long lowest = Long.MIN_VALUE;
    private long highest = Long.MAX_VALUE;
    private long lastReceived;

    void onPing(long sentThere, long receivedHere) {
        highest = Math.min(highest, receivedHere - sentThere);
        lastReceived = receivedHere;
    }

    void onPong(long ackedThere) {
        lowest = Math.max(lowest, lastReceived - ackedThere);
    }

    long nanos() {
        return isShared() ? 0 : lowest + (highest - lowest) / 2;
    }

    /** The most by which {@link #nanos} can be wrong. */
    long errorNanos() {
        return isShared() ? 0 : Math.abs(highest - lowest) / 2;
    }

    private boolean isShared() {
        return lowest <= 0 && highest >= 0;
    }
}
