package org.apache.storm.jitter.control;

import static org.apache.storm.jitter.control.SimCluster.MS;

import java.util.function.UnaryOperator;
import org.apache.storm.jitter.control.SimCluster.Call;
import org.apache.storm.jitter.control.SimCluster.Work;

/** The cluster and the behaviours that the simulated tests share. */
final class Works {
    /** A task in the worker without a sender. */
    static final int BAD = 2;

    static final Work STEADY = (task, now, random) -> Call.of(5 * MS + random.nextLong(MS / 10));
    static final Work RANDOM = (task, now, random) -> Call.of(5 * MS * random.nextExponential());
    static final Work SLOW = one((task, now, random) -> Call.of(12.5 * MS));

    private Works() {}

    /** One task does this, and the others are steady. */
    static Work one(Work odd) {
        return (task, now, random) -> (task == BAD ? odd : STEADY).call(task, now, random);
    }

    /** Three workers, nine tasks and two senders, warmed up at this load. */
    static SimCluster cluster(Work work, double load, UnaryOperator<SimCluster> options) {
        SimCluster cluster = options.apply(new SimCluster(3, 9, 42).work(work)).senders(2, load * 9 * 200);
        cluster.run(4);
        return cluster;
    }

    static SimCluster cluster(Work work) {
        return cluster(work, 0.5, UnaryOperator.identity());
    }

    static double p99(SimCluster cluster) {
        return cluster.run(20).millisAt(99);
    }
}
