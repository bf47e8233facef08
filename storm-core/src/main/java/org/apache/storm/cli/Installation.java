package org.apache.storm.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * An unpacked distribution.
 *
 * @param home the folder that holds {@code bin} and {@code lib}
 * @param confDir the folder that holds {@code storm.yaml}
 */
public record Installation(Path home, Path confDir) {
    static final String LIBRARIES = "lib";
    static final String WORKER_LIBRARIES = "lib-worker";

    /** The one that {@code bin/storm} started this JVM from. */
    public static Installation current() {
        Path home = Path.of(System.getProperty("storm.home"));
        String confDir = System.getenv("STORM_CONF_DIR");
        return new Installation(home, confDir == null ? home.resolve("conf") : Path.of(confDir));
    }

    /** As in stock, a user who has a {@code ~/.storm/storm.yaml} runs commands with it, but not daemons. */
    Installation forUser() {
        Path own = userFolder();
        return Files.isRegularFile(own.resolve(Settings.FILE_NAME)) ? new Installation(home, own) : this;
    }

    static Path userFolder() {
        return Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home")), ".storm")
                .toAbsolutePath();
    }

    Path perfJar() throws IOException {
        return onlyFile(home.resolve("lib-tools"), "storm-perf-*.jar");
    }

    /** The jars in one of the distribution's folders, and those that the operator has added. */
    List<String> classpath(String libraries) {
        List<String> entries = new ArrayList<>(List.of(jarsIn(libraries)));
        entries.addAll(added("extlib", "STORM_EXT_CLASSPATH"));
        return entries;
    }

    List<String> serverClasspath() {
        List<String> entries = classpath(LIBRARIES);
        entries.addAll(added("extlib-daemon", "STORM_EXT_CLASSPATH_DAEMON"));
        return entries;
    }

    /** The page's libraries are its own, so that they cannot clash with a plugin's or a topology's. */
    List<String> classpathOf(Daemon daemon) {
        List<String> entries = serverClasspath();
        if (daemon == Daemon.UI) {
            entries.add(1, jarsIn("lib-tools/ui"));
        }
        return entries;
    }

    private List<String> added(String folder, String variable) {
        String more = System.getenv().getOrDefault(variable, "");
        return more.isEmpty() ? List.of(jarsIn(folder)) : List.of(jarsIn(folder), more);
    }

    private String jarsIn(String folder) {
        return home.resolve(folder) + File.separator + "*";
    }

    static Path onlyFile(Path folder, String glob) throws IOException {
        List<Path> found = new ArrayList<>();
        if (Files.isDirectory(folder)) {
            try (DirectoryStream<Path> matches = Files.newDirectoryStream(folder, glob)) {
                matches.forEach(found::add);
            }
        }
        found.removeIf(path -> !Files.isRegularFile(path));
        if (found.size() != 1) {
            Path wanted = folder.resolve(glob).normalize();
            throw new Refusal(
                    found.isEmpty()
                            ? "there is no file " + wanted + ". Check the path, and that the jar is built."
                            : found.size() + " files match " + wanted + ". Name one of them.");
        }
        return found.get(0).normalize();
    }
}
