package org.apache.storm.jitter.route;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.storm.jitter.measure.TaskEstimate;
import org.apache.storm.jitter.report.Sighting;
import org.junit.jupiter.api.Test;

class ChooserTest {
    @Test
    void manyThreadsAlwaysGetExactlyOneValidTaskWhilePlansChange() {
        List<Integer> tasks = List.of(2, 3, 5, 7, 11);
        Route route = new Route(tasks, new SplittableRandom(1), 0);
        Chooser shared = new Chooser(route);
        List<CompletableFuture<Long>> emitters = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> Stream.generate(shared::choose)
                                .limit(2_000_000)
                                .filter(choice -> choice.size() == 1 && tasks.contains(choice.get(0)))
                                .count(),
                        work -> new Thread(work).start()))
                .limit(8)
                .toList();
        SplittableRandom random = new SplittableRandom(2);
        for (long step = 1; !emitters.stream().allMatch(CompletableFuture::isDone); step++) {
            long now = step * 5_000_000;
            route.replan(task -> anything(task, now, random), now);
            if (step % 7 == 0) {
                route.spreadEvenly();
            }
        }
        assertThat(emitters).extracting(CompletableFuture::join).containsOnly(2_000_000L);
    }

    @Property(seed = "5", tries = 300)
    void whateverIsReportedATaskThatIsDownGetsNothingWhileAnotherIsUp(
            @ForAll @IntRange(min = 2, max = 40) int size, @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Route route = new Route(IntStream.range(0, size).boxed().toList(), random.split(), 0);
        Chooser chooser = new Chooser(route);
        for (long step = 1; step <= 20; step++) {
            long now = step * 300_000_000;
            List<Sighting> targets = IntStream.range(0, size)
                    .mapToObj(task -> anything(task, now, random))
                    .toList();
            route.replan(targets::get, now);
            boolean anyUp = targets.stream().anyMatch(target -> target != Sighting.Blank.DOWN);
            for (int sent = random.nextInt(200); sent > 0; sent--) {
                assertThat(targets.get(chooser.choose().get(0)) != Sighting.Blank.DOWN)
                        .isEqualTo(anyUp);
            }
        }
    }

    private static Sighting anything(int task, long now, SplittableRandom random) {
        if (random.nextInt(4) == 0) {
            return random.nextBoolean() ? Sighting.Blank.DOWN : Sighting.Blank.UNKNOWN;
        }
        TaskEstimate estimate = new TaskEstimate(
                task,
                0,
                anySize(random),
                anySize(random),
                new TaskEstimate.Service(
                        anySize(random), anySize(random), anySize(random), anySize(random), random.nextInt(3) / 2f),
                new TaskEstimate.Queue(true, (int) (anySize(random) >> 32), anySize(random), 0, 0));
        return new Sighting.Seen(estimate, now, anySize(random) >> 20, anySize(random) >> 30, random.nextBoolean());
    }

    private static long anySize(SplittableRandom random) {
        return random.nextInt(4) == 0 ? 0 : random.nextLong() >>> random.nextInt(1, 64);
    }
}
