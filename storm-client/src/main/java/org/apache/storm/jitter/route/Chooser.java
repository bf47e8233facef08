package org.apache.storm.jitter.route;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One grouper's place in its route's plan. Choosing takes constant time and allocates nothing.
 *
 * <p>The fields are deliberately unsynchronized. Threads that emit through one collector at once may repeat or skip a
 * pick, but each reads the position once and checks it against the plan that it holds, so the result is always one
 * valid task.
 */
public final class Chooser {
    private final Route route;
    private @Nullable Plan claimedIn;
    private int position;
    private int left;

    public Chooser(Route route) {
        this.route = route;
    }

    public List<Integer> choose() {
        Plan plan = route.plan();
        int at = position;
        int remaining = left;
        if (plan != claimedIn) {
            claimedIn = plan;
            remaining = 0;
        }
        if (remaining <= 0) {
            at = plan.claim();
            remaining = plan.block;
        } else if (at >= plan.picks.length) {
            at = plan.loopStart;
        }
        position = at + 1;
        left = remaining - 1;
        return route.choice(plan.picks[at]);
    }
}
