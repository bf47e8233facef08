package com.example.shop;

import net.example.library.Sketch;
import org.apache.storm.state.DefaultStateSerializer;
import org.apache.storm.state.KeyValueState;
import org.apache.storm.topology.base.BaseStatefulBolt;
import org.apache.storm.tuple.Tuple;

/** A topology's stateful bolt. Only its declaration matters. */
public final class BasketBolt extends BaseStatefulBolt<KeyValueState<String, Sketch>> {
    private static final long serialVersionUID = 1L;

    /** As a state provider of the topology's own would make one. */
    public static DefaultStateSerializer<Object> serializerWithoutContext() {
        return new DefaultStateSerializer<>();
    }

    @Override
    public void initState(KeyValueState<String, Sketch> state) {}

    @Override
    public void execute(Tuple input) {}
}
