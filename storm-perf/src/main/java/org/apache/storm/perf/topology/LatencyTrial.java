package org.apache.storm.perf.topology;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.topology.BoltDeclarer;
import org.apache.storm.topology.TopologyBuilder;

/**
 * Open-loop Poisson spouts that feed stages of misbehaving bolts. A tuple's latency runs from when it was due until
 * the last stage has finished it, so a blocked spout hides nothing and the ackers play no part.
 *
 * @param rate tuples a second, from all spouts together
 */
public record LatencyTrial(Scenario scenario, Policy policy, Shape shape, double rate, int warmupSeconds, int seconds)
        implements Trial, Serializable {
    /** What is not finished this long after the measuring has ended is dropped, and counted as unfinished. */
    static final int GRACE_SECONDS = 5;

    static final String SPOUT = "load";

    /** Bounds the queues in overload, as an operator would. */
    private static final int OVERLOAD_PENDING_PER_TASK = 20;

    @Override
    public String label() {
        return scenario + "-" + policy;
    }

    @Override
    public Map<String, Object> settings() {
        Map<String, Object> conf = new HashMap<>(policy.settings());
        conf.put(Config.TOPOLOGY_WORKERS, shape.workers());
        conf.put(Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS, loadSeconds() + GRACE_SECONDS + 30);
        if (scenario != Scenario.HEALTHY) {
            // Stock's idle spinning alone would fill a small machine, whatever the policy.
            conf.put(Config.TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL2_COUNT, 0);
        }
        if (scenario == Scenario.OVERLOAD) {
            conf.put(Config.TOPOLOGY_MAX_SPOUT_PENDING, OVERLOAD_PENDING_PER_TASK * shape.tasks() / shape.spouts() + 1);
        }
        if (shape.wireMillis() > 0) {
            conf.put(Config.STORM_MESSAGING_TRANSPORT, DelayedTransport.class.getName());
            conf.put(DelayedTransport.MILLIS, shape.wireMillis());
        }
        return conf;
    }

    @Override
    public StormTopology topology() {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout(SPOUT, new LoadSpout(this), shape.spouts());
        String source = SPOUT;
        for (int stage = 1; stage <= shape.stages(); stage++) {
            String id = "work-" + stage;
            BoltDeclarer bolt = builder.setBolt(id, new WorkBolt(this, stage == shape.stages()), shape.tasks());
            bolt.allGrouping(SPOUT, Signal.STREAM);
            policy.connect(bolt, source);
            source = id;
        }
        Collector.add(builder, shape.spouts() + shape.tasks(), SPOUT, source);
        return builder.createTopology();
    }

    long windowNanos() {
        return TimeUnit.SECONDS.toNanos(seconds);
    }
}
