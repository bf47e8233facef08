package org.apache.storm.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.storm.shade.net.minidev.json.JSONValue;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that {@code jar} and {@code local} share. */
final class TopologyProgram {
    @Parameters(index = "0", paramLabel = "JAR", description = "The topology's jar.")
    private Path jar;

    @Parameters(index = "1", paramLabel = "CLASS", description = "The class whose main method submits it.")
    private String mainClass;

    @Parameters(index = "2..*", paramLabel = "ARGUMENT", description = "Passed to that method.")
    private List<String> arguments = new ArrayList<>();

    @Option(names = "--jars", split = ",", paramLabel = "JAR", description = "More jars for the class and the workers.")
    private List<String> jars = new ArrayList<>();

    @Mixin
    private Artifacts artifacts;

    JavaCommand submitter(Launcher launcher, String libraries) throws IOException {
        JavaCommand java = launcher.submitter(libraries, find(jar));
        List<String> local = new ArrayList<>();
        for (String name : jars) {
            if (!name.isBlank()) {
                local.add(find(Path.of(name)).toString());
            }
        }
        Map<String, String> resolved = artifacts.resolve();
        local.forEach(java::classpath);
        resolved.values().forEach(java::classpath);
        return java.property("storm.dependency.jars", String.join(",", local))
                .property("storm.dependency.artifacts", JSONValue.toJSONString(resolved));
    }

    List<String> classAndArguments() {
        List<String> all = new ArrayList<>(List.of(mainClass));
        all.addAll(arguments);
        return all;
    }

    /** A pattern is matched here if the shell could not, as when this very command has only just built the jar. */
    private static Path find(Path name) throws IOException {
        Path path = name.toAbsolutePath();
        return Files.isRegularFile(path)
                ? path
                : Installation.onlyFile(path.resolveSibling("."), String.valueOf(path.getFileName()));
    }
}
