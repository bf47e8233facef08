package org.apache.storm.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One program of the development cluster. Its process is known by its command line, which names the cluster's folder.
 * A file of process ids would outlive a crash, and then name somebody else's process.
 */
interface DevService {
    String name();

    int port();

    /** The ports that must be free before it starts, each with the option that would choose another. */
    Map<Integer, String> portsToClaim();

    /** Texts that are all in its command line, and in no other. */
    List<String> marks();

    Path log();

    /** Writes its settings, and returns its command and what that adds to the environment. */
    ProcessBuilder prepare() throws IOException;

    /** How to get it, if it is not installed. */
    default Optional<String> missing() {
        return Optional.empty();
    }

    default String address() {
        return "http://" + LoopbackSettings.HOST + ":" + port();
    }

    default Optional<ProcessHandle> process() {
        return NodeProcesses.marked(marks()).stream().findFirst();
    }

    static Optional<Path> onPath(String program) {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .map(folder -> Path.of(folder, program).toAbsolutePath())
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }
}
