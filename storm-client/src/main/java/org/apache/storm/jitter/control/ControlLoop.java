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
 * reports, and plan. Each stage fails alone. A turn comes at each tick, and sooner when a report arrives, because
 * a report loses its worth within milliseconds.
 */
final class ControlLoop {
    /** The pace of a worker that neither routes nor has a fast lane: enough to see a stall. */
    private static final long WATCHING_NANOS = 100_000_000;

    /** However many reports arrive, they cause at most this many plans in an interval. */
    private static final int PLANS_PER_INTERVAL = 4;

    /** Oversleeping by this share of a tick means that the worker stood still, and heard nothing for that reason. */
    private static final double PAUSE_TICKS = 0.25;

    private final Reporter reporter;
    private final Routes routes;
    private final Peers peers;
    private final AtomicBoolean news = new AtomicBoolean();
    private final Map<Integer, Sighting> local = new HashMap<>();
    private final FailureLog lookFailures = new FailureLog("Cannot measure jitter; senders assume nothing.");
    private final FailureLog publishFailures = new FailureLog("Cannot publish the jitter report.");
    private final FailureLog planFailures = new FailureLog("Cannot plan by jitter; tuples are spread evenly.");

    private long intervalNanos = WATCHING_NANOS;
    private long tickNanos = WATCHING_NANOS;
    private long pausedNanos;
    private long nextTick;
    private long lastPlan;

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
        this.lastPlan = nextTick;
    }

    Peers peers() {
        return peers;
    }

    /** Does what is due, and returns when to call again. */
    long turn(long now) {
        long late = now - nextTick;
        long spacing = intervalNanos / PLANS_PER_INTERVAL;
        boolean planDue =
                (late >= 0 && spacing < tickNanos) || now - lastPlan >= (news.get() ? spacing : intervalNanos);
        if (late >= 0 || planDue) {
            look(now);
        }
        if (late >= 0) {
            publish(now);
            nextTick = (late < tickNanos ? nextTick : now) + tickNanos;
            pausedNanos += late > tickNanos * PAUSE_TICKS ? late : 0;
        }
        if (planDue) {
            news.set(false);
            lastPlan = now;
            plan(now);
        }
        return news.get() && lastPlan + spacing - nextTick < 0 ? lastPlan + spacing : nextTick;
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
            tickNanos = idle ? WATCHING_NANOS : reporter.tickNanos();
            reporter.publish(intervalNanos, now);
        } catch (RuntimeException e) {
            publishFailures.log(e, now);
        }
    }

    private void plan(long now) {
        try {
            peers.absorb(routes.targets(), now, pausedNanos);
            pausedNanos = 0;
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
