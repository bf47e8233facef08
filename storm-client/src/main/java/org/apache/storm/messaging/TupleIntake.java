package org.apache.storm.messaging;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.storm.Constants;
import org.apache.storm.daemon.worker.WorkerState.ILocalTransferCallback;
import org.apache.storm.metrics2.StormMetricRegistry;
import org.apache.storm.serialization.KryoTupleDeserializer;
import org.apache.storm.task.WorkerTopologyContext;
import org.apache.storm.tuple.AddressedTuple;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.RepeatedFault;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Turns other workers' messages into tuples. One that is for a task elsewhere, or that does not deserialize, is dropped
 * alone: the rest of its batch is delivered, and its tree times out and is replayed.
 */
public final class TupleIntake extends DeserializingConnectionCallback {
    private static final Logger LOG = LoggerFactory.getLogger(TupleIntake.class);

    private final RepeatedFault misdirected = new RepeatedFault(LOG);
    private final RepeatedFault unreadable = new RepeatedFault(LOG);
    private final ILocalTransferCallback executors;

    /** By task id. The system task is never here: it takes no tuple from another worker. */
    private final boolean[] local;

    @SuppressWarnings("ThreadLocalUsage") // Each worker of a LocalCluster has its own topology.
    private final ThreadLocal<KryoTupleDeserializer> deserializers;

    public TupleIntake(
            Map<String, Object> conf,
            WorkerTopologyContext context,
            ILocalTransferCallback executors,
            StormMetricRegistry metrics) {
        super(conf, context, executors);
        this.executors = executors;
        deserializers = ThreadLocal.withInitial(() -> new KryoTupleDeserializer(conf, context));
        local = new boolean[context.getTaskToComponent().keySet().stream().reduce(0, Math::max) + 1];
        context.getThisWorkerTasks().stream().filter(task -> task > 0).forEach(task -> local[task] = true);

        int system = (int) Constants.SYSTEM_TASK_ID;
        metrics.gauge("__recv-dropped-misdirected", misdirected::count, Constants.SYSTEM_COMPONENT_ID, system);
        metrics.gauge("__recv-dropped-unreadable", unreadable::count, Constants.SYSTEM_COMPONENT_ID, system);
    }

    /** The highest task id of the whole topology. */
    public int highestTask() {
        return local.length - 1;
    }

    @Override
    public void recv(List<TaskMessage> batch) {
        // Outside the guard below: a worker that lacks a registered class can read nothing, and should end.
        KryoTupleDeserializer deserializer = deserializers.get();
        ArrayList<AddressedTuple> tuples = new ArrayList<>(batch.size());
        for (TaskMessage message : batch) {
            int task = message.task();
            if (task < 0 || task >= local.length || !local[task]) {
                misdirected.occurred(
                        () -> "Dropped a tuple for task " + task + ", which does not run in this worker."
                                + " That is usual for some seconds after tasks have moved.",
                        null);
                continue;
            }
            Tuple tuple = read(deserializer, message);
            if (tuple != null) {
                updateMetrics(tuple.getSourceTask(), message);
                tuples.add(new AddressedTuple(task, tuple));
            }
        }
        executors.transfer(tuples);
    }

    private @Nullable Tuple read(KryoTupleDeserializer deserializer, TaskMessage message) {
        try {
            Tuple tuple = deserializer.deserialize(message.message());
            if (tuple.getSourceStreamId() == null) {
                throw new IllegalArgumentException(tuple.getSourceComponent() + " declares no such stream");
            }
            return tuple;
        } catch (Exception | StackOverflowError | OutOfMemoryError e) {
            // Damaged bytes cause the two errors too: by nesting, and by a length that a user's serializer believes.
            unreadable.occurred(
                    () -> "Dropped a tuple for task " + message.task() + " that does not deserialize."
                            + " If this goes on, check the topology's serializers.",
                    e);
            return null;
        }
    }
}
