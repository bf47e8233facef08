package org.apache.storm.it;

import static org.apache.storm.it.Flow.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.storm.it.topology.GateBolt;
import org.apache.storm.it.topology.IdSpout;
import org.apache.storm.it.topology.StockTopologies;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A jar that was compiled against stock Storm, on our cluster. */
class StockTopologyIT {
    @TempDir
    Path temp;

    @Test
    void runsWithAckingReplayWindowsStateTridentAndMultilang() throws IOException {
        Path jar = Jars.compileAgainstStock(Jars.installStock(temp.resolve("stock")), temp);
        try (OnCluster on = new OnCluster(Map.of())) {
            Flow features = submit(on, jar, "features", 2);
            Flow trident = submit(on, jar, "trident", 1);

            eventually().until(() -> features.ledger.read(IdSpout.ACKED).size() > 100);
            features.assertEveryIdIsAcked();
            List<Long> ids = features.ledger.read(IdSpout.EMITTED);
            assertThat(features.ledger.read(IdSpout.FAILED))
                    .containsAll(ids.stream().filter(id -> id % 10 == 0).toList());
            assertThat(features.ledger.read(GateBolt.of("window", 0, "seen"))).containsAll(ids);

            trident.awaitMoreAcks();
            trident.assertEveryIdIsAcked();
            assertThat(trident.ledger.read("count")).last().isEqualTo((long)
                    trident.ledger.read(IdSpout.EMITTED).size());
        }
    }

    private Flow submit(OnCluster on, Path jar, String name, int workers) throws IOException {
        Path ledger = Files.createDirectory(temp.resolve(name));
        List<String> options = OnCluster.options("topology.workers=" + workers, "ids.rate=50");
        on.storm("jar", jar, StockTopologies.class.getName(), name, ledger, options)
                .succeeded();
        return new Flow(ledger);
    }
}
