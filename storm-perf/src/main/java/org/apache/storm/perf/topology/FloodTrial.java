package org.apache.storm.perf.topology;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;

/** One spout at full speed into bolts that do little: what is measured is Storm's own cost for a tuple. */
public record FloodTrial(Workload workload, Policy policy, int workers, int ackers, int warmupSeconds, int seconds)
        implements Trial, Serializable {
    @Override
    public String label() {
        return workload.name().toLowerCase(Locale.ROOT) + "-" + policy;
    }

    @Override
    public Map<String, Object> settings() {
        Map<String, Object> conf = new HashMap<>(policy.settings());
        conf.putAll(workload.settings());
        conf.put(Config.TOPOLOGY_WORKERS, workers);
        conf.put(Config.TOPOLOGY_ACKER_EXECUTORS, ackers);
        return conf;
    }

    @Override
    public StormTopology topology() {
        return workload.topology(new FloodSpout(this), policy);
    }
}
