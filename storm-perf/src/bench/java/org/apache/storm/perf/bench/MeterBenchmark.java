package org.apache.storm.perf.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.storm.jitter.JitterSettings;
import org.apache.storm.jitter.measure.ArrivalStamper;
import org.apache.storm.jitter.measure.ExecutorMeter;
import org.apache.storm.jitter.measure.ExecutorWatcher;
import org.apache.storm.jitter.measure.Tuples;
import org.apache.storm.tuple.AddressedTuple;
import org.apache.storm.tuple.TupleImpl;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** All that the hooks do for one tuple: the stamp, the call's start and end, and the ack. */
@State(Scope.Thread)
public class MeterBenchmark {
    /** The rate that the meter has adapted to. At the first, every tuple is timed. */
    @Param({"1000", "5000000"})
    public int perSecond;

    private final AddressedTuple event = Tuples.to(1);
    private final ArrivalStamper stamper = new ArrivalStamper(
            System::nanoTime, () -> ThreadLocalRandom.current().nextInt());
    private final ExecutorMeter meter =
            new ExecutorMeter(List.of(1), JitterSettings.DEFAULTS.gain(), () -> true, false, stamper);

    @Setup
    public void adapt() {
        meter.ready();
        ExecutorWatcher watcher = new ExecutorWatcher(meter, () -> 0, 0);
        for (int tuple = 0; tuple < perSecond / 100; tuple++) {
            measureOneTuple();
        }
        watcher.look(10_000_000, new ArrayList<>());
    }

    @Benchmark
    public void measureOneTuple() {
        ((TupleImpl) event.tuple).meterNanos = 0;
        stamper.stamp(event);
        meter.begin(event);
        meter.answered(1, event.tuple, false);
        meter.end();
    }
}
