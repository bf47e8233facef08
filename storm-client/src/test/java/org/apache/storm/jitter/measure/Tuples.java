package org.apache.storm.jitter.measure;

import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.task.GeneralTopologyContext;
import org.apache.storm.tuple.AddressedTuple;
import org.apache.storm.tuple.TupleImpl;

/** Real tuples, without a topology. */
public final class Tuples {
    private static final GeneralTopologyContext CONTEXT =
            new GeneralTopologyContext(null, Map.of(Config.STORM_CLUSTER_MODE, "distributed"), null, null, null, "t");

    private Tuples() {}

    public static AddressedTuple to(int task) {
        return to(task, "default");
    }

    public static AddressedTuple to(int task, String stream) {
        return new AddressedTuple(task, new TupleImpl(CONTEXT, List.of(), "source", 0, stream, null));
    }
}
