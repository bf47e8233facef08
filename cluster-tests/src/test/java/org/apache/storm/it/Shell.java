package org.apache.storm.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs programs as a user would. */
final class Shell {
    static final Path CHECKOUT = Path.of(System.getProperty("checkout"));
    static final Path DISTRIBUTION = Path.of(System.getProperty("distribution"));
    static final Path STORM = DISTRIBUTION.resolve("bin/storm");
    static final String TEST_JAR = System.getProperty("storm.jar");
    static final Path BUILD = Path.of(TEST_JAR).getParent();

    private Shell() {}

    static Result run(Object... words) throws IOException {
        return run(Map.of(), words);
    }

    static Result run(Map<String, String> environment, Object... words) throws IOException {
        Process process = builder(environment, words).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Result(process.onExit().join().exitValue(), output);
    }

    static ProcessBuilder builder(Map<String, String> environment, Object... words) {
        ProcessBuilder builder = new ProcessBuilder(flat(Arrays.stream(words)).toList()).redirectErrorStream(true);
        // The developer's own ~/.storm/storm.yaml would send the tests' commands to a real cluster.
        builder.environment().put("HOME", BUILD.toString());
        builder.environment().putAll(environment);
        return builder;
    }

    /** Runs {@code bin/storm} with the settings in this folder. */
    static Result storm(Path confDir, Object... arguments) throws IOException {
        return run(Map.of("STORM_CONF_DIR", confDir.toString()), STORM, List.of(arguments));
    }

    /** A word may also be a list of words. */
    static Stream<String> flat(Stream<?> words) {
        return words.flatMap(word -> word instanceof List<?> list ? flat(list.stream()) : Stream.of(word.toString()));
    }

    /** Asks {@code ss} for the sockets on which these processes listen. */
    static void assertListenOnLoopbackAlone(Collection<ProcessHandle> processes, int atLeast) throws IOException {
        List<String> addresses = run("ss", "-Hlntup")
                .succeeded()
                .lines()
                .filter(line -> processes.stream().anyMatch(process -> line.contains("pid=" + process.pid() + ",")))
                .map(line -> line.split("\\s+")[4])
                .toList();
        assertThat(addresses)
                .hasSizeGreaterThanOrEqualTo(atLeast)
                .allMatch(address -> address.matches("(\\[::ffff:)?127\\.0\\.0\\.1]?:\\d+"));
    }

    /** A program's exit status, and its two outputs together. */
    record Result(int status, String output) {
        String succeeded() {
            assertThat(status).as(output).isZero();
            return output;
        }

        /** A refusal has no stack trace. */
        String refused() {
            assertThat(status).as(output).isNotZero();
            assertThat(output).doesNotContain("\tat ");
            return output;
        }
    }
}
