package org.apache.storm.it;

import static org.apache.storm.it.Shell.CHECKOUT;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The build and the patch tool, on a copy of this checkout that is itself a git repository. */
class BuildGuardsIT {
    @TempDir
    Path copy;

    @BeforeEach
    void copyTheBuild() throws IOException {
        FileUtils.copyDirectory(
                CHECKOUT.toFile(), copy.toFile(), file -> !file.getName().matches("target|src|\\.git|\\.patched"));
        Shell.run("git", "init", "-q", copy).succeeded();
    }

    @Test
    void aChecksumThatDiffersStopsTheBuild() throws IOException {
        Files.writeString(copy.resolve("storm-client/sources.sha256"), "00\n");
        assertThat(patchSources().refused()).contains("but storm-client/sources.sha256 pins 00");
    }

    @Test
    void aPatchThatDoesNotApplyStopsTheBuild() throws IOException {
        Path patch = copy.resolve("storm-client/patches/StormSubmitter.patch");
        Files.writeString(patch, Files.readString(patch).replace("StormSubmitter.java", "Gone.java"));
        assertThat(patchSources().refused()).contains("org/apache/storm/Gone.java");
    }

    @Test
    void thePatchToolReproducesThePatchesAndRefusesToChangeStormsOwnLines() throws IOException {
        Path tool = copy.resolve("dev-tools/patches");
        Shell.run("bash", tool, "edit").succeeded();
        Shell.run("bash", tool, "save").succeeded();
        for (String patches : new String[] {"storm-client/patches", "storm-server/patches"}) {
            Shell.run("diff", "-r", CHECKOUT.resolve(patches), copy.resolve(patches))
                    .succeeded();
        }

        Path source = copy.resolve(".patched/storm-client/org/apache/storm/Constants.java");
        String stock = Files.readString(source);
        Files.writeString(source, stock.replace("public class", "public final class"));
        assertThat(Shell.run("bash", tool, "save").refused()).contains("changes or removes a line");
        Files.writeString(source, stock + "// no mark\n");
        assertThat(Shell.run("bash", tool, "save").refused()).contains("without its mark");
        assertThat(Shell.run("bash", tool, "edit").refused()).contains("unsaved edits");
    }

    private Shell.Result patchSources() throws IOException {
        return Shell.run("mvn", "-B", "-o", "-f", copy, "generate-sources", "-pl", "storm-client");
    }
}
