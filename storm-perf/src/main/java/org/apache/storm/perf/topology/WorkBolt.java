package org.apache.storm.perf.topology;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** Takes as long for a tuple as the scenario says. The last stage records the latencies. */
@SuppressWarnings("NullAway.Init") // Storm calls prepare() first.
final class WorkBolt extends BaseRichBolt {
    private static final long serialVersionUID = 1L;

    private final LatencyTrial trial;
    private final boolean isLast;
    private transient OutputCollector out;
    private transient TopologyContext context;
    private transient Map<Integer, Source> sources;
    private transient Set<Object> besideSpouts;
    private transient Tally tally;
    private transient @Nullable CpuWindow cpu;
    private transient Storm3Model.@Nullable Feedback feedback;
    private transient @Nullable RecoveryTimer recovery;
    private int started;
    private int done;

    WorkBolt(LatencyTrial trial, boolean isLast) {
        this.trial = trial;
        this.isLast = isLast;
    }

    static Fields loadFields() {
        return new Fields("spout", "due");
    }

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext topology, OutputCollector collector) {
        out = collector;
        context = topology;
        sources = new HashMap<>();
        besideSpouts = new HashSet<>();
        tally = new Tally();
        feedback = trial.policy() == Policy.STORM3_MODEL ? new Storm3Model.Feedback(topology) : null;
    }

    @Override
    public void execute(Tuple input) {
        if (Signal.STREAM.equals(input.getSourceStreamId())) {
            onSignal(input);
        } else {
            onLoad(input, Objects.requireNonNull(sources.get(input.getInteger(0))), input.getLong(1));
        }
        out.ack(input);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(loadFields());
        Collector.declareStream(declarer);
    }

    private void onLoad(Tuple input, Source source, long due) {
        long window = trial.windowNanos();
        boolean inTime =
                source.now() - source.windowStart < window + TimeUnit.SECONDS.toNanos(LatencyTrial.GRACE_SECONDS);
        if (inTime) {
            serve();
        }
        if (!isLast) {
            out.emit(input, input.getValues());
            return;
        }
        if (recovery != null) {
            recovery.onServed(System.currentTimeMillis());
        }
        long now = source.now();
        if (due - source.windowStart >= 0 && due - source.windowStart < window) {
            tally.recordLatency(now - due);
            tally.add(inTime ? Tally.FINISHED : Tally.UNFINISHED, 1);
        }
        if (now - source.windowStart >= 0 && now - source.windowStart < window) {
            tally.add(Tally.THROUGH, 1);
        }
    }

    private void serve() {
        Shape shape = trial.shape();
        double factor = trial.scenario()
                .serviceFactor(
                        context.getThisTaskIndex(),
                        shape.tasks(),
                        System.currentTimeMillis(),
                        ThreadLocalRandom.current());
        long start = System.nanoTime();
        long nanos = (long) (factor * shape.serviceMicros() * 1000);
        if (shape.spins()) {
            CpuWindow.burn(nanos);
        } else {
            for (long left = nanos; left > 0; left = start + nanos - System.nanoTime()) {
                LockSupport.parkNanos(left);
            }
        }
        if (feedback != null) {
            feedback.onCall(start, System.nanoTime());
        }
    }

    private void onSignal(Tuple input) {
        long time = input.getLong(1);
        Source source = sources.computeIfAbsent(input.getSourceTask(), task -> new Source());
        switch (Signal.valueOf(input.getString(0))) {
            case PING -> source.offset.onPing(time, System.nanoTime());
            case PONG -> source.offset.onPong(time);
            case START -> {
                source.windowStart = time;
                besideSpouts.addAll((List<?>) input.getValue(2));
                tally.atLeast(Tally.CLOCK_ERROR, source.offset.errorNanos());
                if (++started == trial.shape().spouts() && isLast) {
                    onAllStarted(time - source.now());
                }
            }
            case DONE -> {
                if (++done == trial.shape().spouts() && isLast) {
                    if (cpu != null) {
                        cpu.addTo(tally);
                    }
                    out.emit(Collector.STREAM, Collector.part(tally));
                }
            }
        }
    }

    private void onAllStarted(long untilWindowNanos) {
        List<Integer> stage = context.getComponentTasks(context.getThisComponentId());
        if (isFirstOf(
                stage.stream().filter(context.getThisWorkerTasks()::contains).toList())) {
            cpu = new CpuWindow(
                    untilWindowNanos, trial.windowNanos(), trial.policy().isOurs());
        }
        if (trial.scenario() == Scenario.RECOVER && isFirstOf(stage)) {
            recovery = new RecoveryTimer(trial.rate() / stage.size(), tally);
        }
        if (trial.scenario() == Scenario.FREEZE) {
            List<Integer> apart =
                    stage.stream().filter(task -> !besideSpouts.contains(task)).toList();
            if (apart.isEmpty()) {
                throw new IllegalStateException("freeze needs a worker without a spout: use more workers than spouts");
            } else if (isFirstOf(apart)) {
                Freezer.start(trial.loadSeconds());
            }
        }
    }

    private boolean isFirstOf(List<Integer> tasks) {
        return tasks.stream().allMatch(task -> task >= context.getThisTaskId());
    }

    /** One spout, as this task knows it. */
    private static final class Source {
        final ClockOffset offset = new ClockOffset();
        long windowStart;

        /** The time on the spout's clock. */
        long now() {
            return System.nanoTime() - offset.nanos();
        }
    }
}
