package org.apache.storm.spam;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.storm.cli.Refusal;
import org.apache.storm.generated.StormTopology;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class SensitiveTopologyTest {
    private static final String URL = "--url=jdbc:mariadb://db/spam";

    private static StormTopology topology(String... arguments) {
        return CommandLine.populateCommand(new SensitiveTopology(), arguments).topology();
    }

    private static List<String> keywords(String... arguments) {
        return CommandLine.populateCommand(new MonitorOptions(), arguments).keywords();
    }

    @Test
    void hasAReaderForEachProvinceAndJitterAwareEdges() {
        StormTopology topology = topology("samples", URL, "--writers=3");
        assertThat(topology.get_spouts()).containsOnlyKeys("reader-591", "reader-592");
        assertThat(topology.get_bolts().get("analyzer").get_common().get_json_conf())
                .contains("topology.jitter.inputs", "reader-591", "reader-592");
        assertThat(topology.get_bolts().get("writer").get_common().get_json_conf())
                .contains("topology.jitter.inputs", "analyzer");
        assertThat(topology.get_bolts().get("writer").get_common().get_parallelism_hint())
                .isEqualTo(3);
        assertThat(topology("samples", URL, "--provinces=592").get_spouts()).containsOnlyKeys("reader-592");
    }

    @ParameterizedTest
    @CsvSource({
        "nowhere, there is no folder nowhere",
        "samples/591, holds no province folder",
        "samples --provinces=593, there is no folder 593",
        "samples --encoding=GKB, --encoding GKB is not known",
        "samples --encoding=UTF-16, UTF-16LE",
        "samples --keywords=, the list of keywords is empty",
        "samples --keywords-file=nowhere, cannot read --keywords-file",
        "samples --writers=0, --writers must be at least 1"
    })
    void refusesBadOptions(String arguments, String message) {
        assertThatThrownBy(() -> topology((arguments + " " + URL).split(" ")))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(message);
    }

    @Test
    void refusesAPasswordInTheUrlWithoutRepeatingIt() {
        Stream.of("db/spam?user=a&Password=hush", "a:hush@db/spam", "db/spam?keyStorePassword=hush")
                .forEach(rest -> assertThatThrownBy(() -> topology("samples", "--url=jdbc:mysql://" + rest))
                        .hasMessageContaining("--password-file")
                        .hasMessageNotContaining("hush"));
    }

    @Test
    void readsKeywordsAsTheyAreTypedAndSaved(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("words"), "\uFEFFloan\r\n\r\n free gift \r\n发票");
        assertThat(keywords("samples")).containsExactly("racketeer", "Bad");
        assertThat(keywords("samples", "--keywords=a, b，c,", "--keywords-file=" + file))
                .containsExactly("a", "b", "c", "loan", "free gift", "发票");
    }

    @Test
    void refusesMoreKeywordsThanNimbusTakes(@TempDir Path folder) throws IOException {
        Path file = Files.write(
                folder.resolve("words"),
                IntStream.range(0, 10_000).mapToObj(i -> "x".repeat(110) + i).toList());
        assertThatThrownBy(() -> topology("samples", URL, "--keywords-file=" + file))
                .hasMessageContaining("nimbus.thrift.max_buffer_size");
    }
}
