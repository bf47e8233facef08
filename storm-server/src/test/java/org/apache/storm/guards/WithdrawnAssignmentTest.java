package org.apache.storm.guards;

import static org.assertj.core.api.Assertions.assertThatNoException;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.generated.LocalAssignment;
import org.apache.storm.localizer.AsyncLocalizer;
import org.apache.storm.metric.StormMetricsRegistry;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A topology is killed or moved before a supervisor has its files. An exception here ends that supervisor. */
class WithdrawnAssignmentTest {
    @Test
    void aSlotIsReleasedBeforeItsDownloadHasEnded(@TempDir Path folder) throws Exception {
        Map<String, Object> conf = Utils.readDefaultConfig();
        conf.put(Config.STORM_LOCAL_DIR, folder.toString());
        try (AsyncLocalizer localizer = new AsyncLocalizer(conf, new StormMetricsRegistry())) {
            assertThatNoException()
                    .isThrownBy(() -> localizer.releaseSlotFor(new LocalAssignment("gone-1-1", List.of()), 1));
        }
    }
}
