package org.apache.storm.jitter.route;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.storm.jitter.report.Sighting;

/** The routes of one worker. Groupers ask for theirs from any thread, and the control thread plans them all. */
public final class Routes {
    /** Where a grouper finds this among its worker's shared resources. */
    public static final String RESOURCE = "__jitter.routes";

    private final Map<List<Integer>, Route> byTasks = new ConcurrentHashMap<>();
    private final SplittableRandom random;
    private final LongSupplier clock;
    private volatile Set<Integer> targets = Set.of();

    public Routes(SplittableRandom random, LongSupplier clock) {
        this.random = random;
        this.clock = clock;
    }

    public synchronized Route to(List<Integer> tasks) {
        return byTasks.computeIfAbsent(List.copyOf(tasks), key -> {
            targets = Stream.concat(targets.stream(), key.stream()).collect(Collectors.toSet());
            return new Route(key, random.split(), clock.getAsLong());
        });
    }

    /** The tasks of all routes; a new set after each change. */
    public Set<Integer> targets() {
        return targets;
    }

    public boolean isEmpty() {
        return byTasks.isEmpty();
    }

    public void replan(IntFunction<Sighting> sight, long now) {
        for (Route route : byTasks.values()) {
            route.replan(sight, now);
        }
    }

    public void spreadEvenly() {
        byTasks.values().forEach(Route::spreadEvenly);
    }
}
