package org.apache.storm.daemon.nimbus;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.storm.generated.WorkerSummary;

/**
 * What Nimbus knows of a worker beside its report. It travels as entries of a worker summary's components, under names
 * that no component may have.
 *
 * @param executors empty if Nimbus is stock
 * @param inflow the tuples a second that came to each task before the report
 * @param ageSeconds of the worker's last heartbeat, or {@link #NEVER}
 * @param silentSeconds how long the worker has given no sign of life, or 0 while that is no longer than usual
 * @param launching whether it was assigned a moment ago and has not been heard since
 */
public record ServedWorker(
        List<Executor> executors, Map<Integer, Double> inflow, long ageSeconds, long silentSeconds, boolean launching) {
    public static final long NEVER = -1;

    private static final String EXECUTOR = "__executor";
    private static final String INFLOW = "__inflow";
    private static final String AGE = "__age";
    private static final String SILENT = "__silent";
    private static final String LAUNCHING = "__launching";

    public static ServedWorker of(WorkerSummary worker) {
        Map<String, Long> entries = Objects.requireNonNullElse(worker.get_component_to_num_tasks(), Map.of());
        List<Executor> executors = new ArrayList<>();
        Map<Integer, Double> inflow = new HashMap<>();
        entries.forEach((name, value) -> {
            String[] words = name.split(" ", 3);
            if (words[0].equals(EXECUTOR)) {
                executors.add(new Executor(words[2], Integer.parseInt(words[1]), value.intValue()));
            } else if (words[0].equals(INFLOW)) {
                inflow.put(Integer.valueOf(words[1]), Double.longBitsToDouble(value));
            }
        });
        return new ServedWorker(
                executors,
                inflow,
                entries.getOrDefault(AGE, NEVER),
                entries.getOrDefault(SILENT, 0L),
                entries.getOrDefault(LAUNCHING, 0L) > 0);
    }

    public void writeTo(WorkerSummary worker) {
        executors.forEach(it ->
                worker.put_to_component_to_num_tasks(EXECUTOR + " " + it.firstTask + " " + it.component, it.lastTask));
        inflow.forEach((task, rate) ->
                worker.put_to_component_to_num_tasks(INFLOW + " " + task, Double.doubleToLongBits(rate)));
        worker.put_to_component_to_num_tasks(AGE, ageSeconds);
        worker.put_to_component_to_num_tasks(SILENT, silentSeconds);
        worker.put_to_component_to_num_tasks(LAUNCHING, launching ? 1 : 0);
    }

    /** The consecutive tasks that one thread runs. */
    public record Executor(String component, int firstTask, int lastTask) {}
}
