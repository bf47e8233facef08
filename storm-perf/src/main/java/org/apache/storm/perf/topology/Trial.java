package org.apache.storm.perf.topology;

import java.util.Map;
import org.apache.storm.generated.StormTopology;

/** A topology that runs for a set time, and then has its {@link Collector} hand back a {@link Tally}. */
public interface Trial {
    String label();

    int warmupSeconds();

    /** How long it measures. */
    int seconds();

    default int loadSeconds() {
        return warmupSeconds() + seconds();
    }

    Map<String, Object> settings();

    StormTopology topology();
}
