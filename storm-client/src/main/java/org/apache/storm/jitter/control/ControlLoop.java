package org.apache.storm.jitter.control;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;
import org.apache.storm.jitter.measure.TaskEstimate;
import org.apache.storm.jitter.report.Sighting;
import org.apache.storm.jitter.route.Routes;

/**
 * One turn of the control thread: look at the local tasks, publish their report when it is due, take in the peers'
 * reports, and plan. Each stage fails alone. A turn comes once an interval, and sooner when a report arrives, because
 * a report loses its worth within milliseconds.
 */
final class ControlLoop {
    /** The pace of a worker that neither routes nor has a fast lane: enough to see a stall. */
    private static final long WATCHING_NANOS = 100_000_000;

    /** However many reports arrive, there are at most this many turns in an interval. */
    private static final int TURNS_PER_INTERVAL = 4;

    private final Reporter reporter;
    private final Routes routes;
    private final Peers peers;
    private final AtomicBoolean news = new AtomicBoolean();
    private final Map<Integer, Sighting> local = new HashMap<>();
    private final FailureLog lookFailures = new FailureLog("Cannot measure jitter; senders assume nothing.");
    private final FailureLog publishFailures = new FailureLog("Cannot publish the jitter report.");
    private final FailureLog planFailures = new FailureLog("Cannot plan by jitter; tuples are spread evenly.");

    private long intervalNanos = WATCHING_NANOS;
    private long nextTick;
    private long lastTurn;

    /** {@code wake} asks for {@link #turn} to be called soon, from any thread. */
    ControlLoop(Reporter reporter, Routes routes, WorkerLinks links, LongSupplier clock, Runnable wake) {
        this.reporter = reporter;
        this.routes = routes;
        this.peers = new Peers(links, clock, () -> {
            if (!news.getAndSet(true)) {
                wake.run();
            }
        });
        this.nextTick = clock.getAsLong();
        this.lastTurn = nextTick;
    }

    Peers peers() {
        return peers;
    }

    /** Does what is due, and returns when to call again. */
    long turn(long now) {
        long late = now - nextTick;
        long earliest = lastTurn + intervalNanos / TURNS_PER_INTERVAL;
        if (late < 0 && !(news.get() && now - earliest >= 0)) {
            return news.get() && earliest - nextTick < 0 ? earliest : nextTick;
        }
        news.set(false);
        lastTurn = now;
        look(now);
        if (late >= 0) {
            publish(now);
            nextTick = (late < intervalNanos ? nextTick : now) + intervalNanos;
        }
        plan(now, late > intervalNanos ? late : 0);
        return nextTick;
    }

    private void look(long now) {
        try {
            for (TaskEstimate task : reporter.look(now)) {
                local.put(task.task(), new Sighting.Seen(task, now, 0, 0, true));
            }
        } catch (RuntimeException e) {
            local.replaceAll((task, stale) -> Sighting.Blank.UNKNOWN);
            lookFailures.log(e, now);
        }
    }

    private void publish(long now) {
        try {
            boolean idle = routes.isEmpty() && !reporter.hasFastLane();
            intervalNanos =
                    idle ? WATCHING_NANOS : reporter.intervalNanos(peers.all().size());
            reporter.publish(intervalNanos);
        } catch (RuntimeException e) {
            publishFailures.log(e, now);
        }
    }

    private void plan(long now, long pausedNanos) {
        try {
            peers.absorb(routes.targets(), now, pausedNanos);
            routes.replan(task -> sight(task, now), now);
        } catch (RuntimeException e) {
            routes.spreadEvenly();
            planFailures.log(e, now);
        }
    }

    private Sighting sight(int task, long now) {
        Sighting own = local.get(task);
        return own != null ? own : peers.sight(task, now);
    }
}
