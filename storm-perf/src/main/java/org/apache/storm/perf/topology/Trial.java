package org.apache.storm.perf.topology;

import java.util.Map;
import org.apache.storm.generated.StormTopology;

/** A topology that runs for a set time, and then has its {@link Collector} hand back a {@link Tally}. */
public interface Trial {
    String label();

    /** From the start of the load to the end of the measuring. */
    int loadSeconds();

    Map<String, Object> settings();

    StormTopology topology();
}
