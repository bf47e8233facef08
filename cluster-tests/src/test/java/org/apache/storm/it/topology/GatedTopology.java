package org.apache.storm.it.topology;

import java.util.HashMap;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.grouping.JitterAwareStreamGrouping;
import org.apache.storm.thrift.TException;
import org.apache.storm.topology.BoltDeclarer;
import org.apache.storm.topology.TopologyBuilder;

/** An {@link IdSpout} that feeds six {@link GateBolt}s on three workers. */
public final class GatedTopology {
    public static final String SPOUT = "ids";
    public static final String BOLT = GateBolt.COMPONENT;
    public static final int TASKS = GateBolt.TASKS;

    private GatedTopology() {}

    /** Takes the topology's name, its {@link Edge} and its ledger's folder. */
    public static void main(String[] args) throws TException {
        TopologyBuilder builder = builder(Edge.valueOf(args[1]), new Ledger(args[2]));
        StormSubmitter.submitTopology(args[0], settings(), builder.createTopology());
    }

    public static TopologyBuilder builder(Edge edge, Ledger ledger) {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout(SPOUT, new IdSpout(ledger));
        BoltDeclarer bolt = builder.setBolt(BOLT, new GateBolt(ledger), TASKS);
        switch (edge) {
            case BUILT_IN -> bolt.jitterAwareGrouping(SPOUT);
            case CUSTOM -> bolt.customGrouping(SPOUT, new JitterAwareStreamGrouping());
            default -> bolt.shuffleGrouping(SPOUT);
        }
        return builder;
    }

    public static Map<String, Object> settings() {
        return new HashMap<>(Map.of(
                Config.TOPOLOGY_WORKERS, 3,
                Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS, 300,
                Config.TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL2_COUNT, 0));
    }

    /** How the edge is declared. */
    public enum Edge {
        BUILT_IN,
        CUSTOM,
        SHUFFLE
    }
}
