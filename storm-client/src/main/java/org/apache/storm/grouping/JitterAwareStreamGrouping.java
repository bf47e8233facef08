package org.apache.storm.grouping;

import java.util.List;
import java.util.SplittableRandom;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.jitter.route.Chooser;
import org.apache.storm.jitter.route.Route;
import org.apache.storm.jitter.route.Routes;
import org.apache.storm.task.WorkerTopologyContext;

/**
 * Sends each tuple to the one task where it is expected to finish soonest, judged by the tasks' backlog, service time
 * and jitter. Until their figures arrive, and outside a worker, the tasks take turns in a random order. Use it where a
 * shuffle grouping would do: tuples keep no order and no affinity.
 *
 * <p>{@code customGrouping(id, new JitterAwareStreamGrouping())} is the same as {@code jitterAwareGrouping(id)}.
 * {@link #chooseTasks} may be called from any thread.
 */
public final class JitterAwareStreamGrouping implements CustomStreamGrouping {
    private static final long serialVersionUID = 1L;

    @SuppressWarnings("NullAway.Init") // Storm calls prepare() first.
    private transient Chooser chooser;

    @Override
    public void prepare(WorkerTopologyContext context, GlobalStreamId stream, List<Integer> targetTasks) {
        if (targetTasks.isEmpty()) {
            throw new IllegalArgumentException("A jitter-aware grouping needs at least one target task: " + stream);
        }
        chooser = new Chooser(
                context != null && context.getResource(Routes.RESOURCE) instanceof Routes routes
                        ? routes.to(targetTasks)
                        : new Route(targetTasks, new SplittableRandom(), 0));
    }

    @Override
    public List<Integer> chooseTasks(int taskId, List<Object> values) {
        return chooser.choose();
    }
}
