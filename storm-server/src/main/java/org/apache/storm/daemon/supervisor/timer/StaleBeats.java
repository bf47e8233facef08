package org.apache.storm.daemon.supervisor.timer;

import java.io.IOException;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.generated.LSWorkerHeartbeat;
import org.apache.storm.utils.ConfigUtils;
import org.apache.storm.utils.ObjectReader;
import org.apache.storm.utils.Time;

/** A dead worker's last heartbeat can stay on disk until the supervisor restarts. Nimbus must not be sent it. */
final class StaleBeats {
    private StaleBeats() {}

    /** Whether the beat is older than the supervisor lets a worker of its topology be silent. */
    static boolean isStale(Map<String, Object> conf, LSWorkerHeartbeat beat) {
        int age = Time.deltaSecs(beat.get_time_secs());
        return age > ObjectReader.getInt(conf.get(Config.SUPERVISOR_WORKER_TIMEOUT_SECS))
                && age > ownTimeout(conf, beat.get_topology_id());
    }

    private static int ownTimeout(Map<String, Object> conf, String topologyId) {
        try {
            Map<String, Object> topologyConf = ConfigUtils.readSupervisorStormConf(conf, topologyId);
            return ObjectReader.getInt(topologyConf.get(Config.TOPOLOGY_WORKER_TIMEOUT_SECS), 0);
        } catch (IOException gone) {
            return 0;
        }
    }
}
