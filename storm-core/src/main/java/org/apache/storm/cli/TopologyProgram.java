package org.apache.storm.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Parameters;

/** The arguments that {@code jar} and {@code local} share. */
final class TopologyProgram {
    @Parameters(index = "0", paramLabel = "JAR", description = "The topology's jar.")
    private Path jar;

    @Parameters(index = "1", paramLabel = "CLASS", description = "The class whose main method submits it.")
    private String mainClass;

    @Parameters(index = "2..*", paramLabel = "ARGUMENT", description = "Passed to that method.")
    private List<String> arguments = new ArrayList<>();

    /** A pattern is matched here if the shell could not, as when this very command has only just built the jar. */
    Path jar() throws IOException {
        Path path = jar.toAbsolutePath();
        return Files.isRegularFile(path)
                ? path
                : Installation.onlyFile(path.resolveSibling("."), String.valueOf(path.getFileName()));
    }

    List<String> classAndArguments() {
        List<String> all = new ArrayList<>(List.of(mainClass));
        all.addAll(arguments);
        return all;
    }
}
