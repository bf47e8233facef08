package org.apache.storm.perf.topology;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.grouping.CustomStreamGrouping;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.task.WorkerTopologyContext;

/**
 * A model of Storm 3.0's rule, and not its code: of two random tasks, take the one whose calls have the lower jitter,
 * in whole milliseconds, as fed back once a second. A tie goes to the first. The feedback passes through a mapped file
 * in the supervisor's copy of the topology, so it costs nothing and works on one host only.
 */
@SuppressWarnings("NullAway.Init") // Storm calls prepare() first.
final class Storm3Model implements CustomStreamGrouping {
    private static final long serialVersionUID = 1L;

    private transient List<Integer> tasks;
    private transient IntBuffer jitterMillis;

    @Override
    public void prepare(WorkerTopologyContext context, GlobalStreamId stream, List<Integer> targetTasks) {
        tasks = targetTasks;
        jitterMillis = board(context);
    }

    @Override
    public List<Integer> chooseTasks(int taskId, List<Object> values) {
        int first = tasks.get(ThreadLocalRandom.current().nextInt(tasks.size()));
        int second = tasks.get(ThreadLocalRandom.current().nextInt(tasks.size()));
        return List.of(jitterMillis.get(second) < jitterMillis.get(first) ? second : first);
    }

    private static IntBuffer board(WorkerTopologyContext context) {
        Path file = Path.of(context.getCodeDir()).resolveSibling("storm3-model");
        try (FileChannel channel = FileChannel.open(file, CREATE, READ, WRITE)) {
            long bytes = Integer.BYTES * (context.getTaskToComponent().size() + 1L);
            return channel.map(FileChannel.MapMode.READ_WRITE, 0, bytes).asIntBuffer();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A task's side of the model. It cannot use our estimator, because it runs on stock jars. */
    static final class Feedback {
        private final IntBuffer board;
        private final int task;
        private double jitter;
        private long lastMillis = -1;
        private long fedAt;

        Feedback(TopologyContext context) {
            board = board(context);
            task = context.getThisTaskId();
            fedAt = System.nanoTime();
        }

        void onCall(long start, long end) {
            long millis = TimeUnit.NANOSECONDS.toMillis(end - start);
            jitter += lastMillis < 0 ? 0 : ((double) Math.abs(millis - lastMillis) - jitter) / 16;
            lastMillis = millis;
            if (end - fedAt >= TimeUnit.SECONDS.toNanos(1)) {
                fedAt = end;
                board.put(task, (int) jitter);
            }
        }
    }
}
