package org.apache.storm.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    @TempDir
    Path dir;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    a: 1/b: [x/c: 2                        | 3 | from line 2
                    a: 1/  b: 2                            | 2 | not allowed here
                    /nimbus.seeds:x                        | 2 | a space after the colon
                    - a                                    | 1 | not a setting
                    a: 1/---/b: 2                          | 2 | another document
                    a: !!java.io.File x                    | 1 | tag
                    a: 1/nimbus.seeds: host                | 2 | the value of nimbus.seeds
                    a: 1/topology.jitter.report.millis: -1 | 2 | from 0
                    blacklist.scheduler.reporter: a.Gone   | 1 | extlib-daemon
                    """)
    void aMistakeIsNamedWithItsLine(String lines, int line, String cause) throws IOException {
        Path file = write(lines.replace('/', '\n'));
        assertThatExceptionOfType(Refusal.class)
                .isThrownBy(() -> read().checked())
                .withMessageStartingWith(file + ":" + line + ": ")
                .withMessageContaining(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"nimbus.seeds: [é]", "\uFEFFnimbus.seeds: [é]\r\n", "---\n\n nimbus.seeds:  \n - \"é\"\n"})
    void aFileReadsTheSameHoweverItIsSaved(String text) throws IOException {
        write(text);
        assertThat(read().checked().conf()).containsEntry("nimbus.seeds", List.of("é"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "# nothing yet\n", "---\n"})
    void anEmptyFileLeavesTheDefaults(String text) throws IOException {
        write(text);
        assertThat(read().checked().conf()).containsEntry("nimbus.thrift.port", 6627);
    }

    @Test
    void aTopologysClientIsNotHeldToTheDaemonsSettings() throws IOException {
        write("blacklist.scheduler.reporter: a.Gone\nsupervisor.slots.ports: 1");
        assertThat(read().checkedForTopology().conf()).containsEntry("supervisor.slots.ports", 1);
    }

    @Test
    void otherCausesAreNamed() throws IOException {
        assertThatExceptionOfType(Refusal.class)
                .isThrownBy(() -> Settings.read(dir, null, Map.of("nimbus.thrift.port", "x"))
                        .checked())
                .withMessageStartingWith("-c: correct the value of nimbus.thrift.port");
        assertThatExceptionOfType(Refusal.class)
                .isThrownBy(() -> Settings.read(dir, Path.of("missing.yaml"), Map.of()))
                .withMessageContaining("missing.yaml");
        Files.writeString(dir.resolve(Settings.FILE_NAME), "a: 1", UTF_16);
        assertThatExceptionOfType(Refusal.class).isThrownBy(this::read).withMessageContaining("UTF-8");
    }

    private Path write(String text) throws IOException {
        return Files.writeString(dir.resolve(Settings.FILE_NAME), text);
    }

    private Settings read() {
        return Settings.read(dir, null, Map.of());
    }
}
