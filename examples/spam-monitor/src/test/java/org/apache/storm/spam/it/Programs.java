package org.apache.storm.spam.it;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.Callable;

/** Runs programs and waits for conditions, for the tests and the benchmark. The module's folder is the current one. */
public final class Programs {
    public static final Path SCAN = Path.of("scan").toAbsolutePath();

    private static final long PATIENCE_NANOS = 300_000_000_000L;

    private Programs() {}

    public static ProcessBuilder command(Object... words) {
        return new ProcessBuilder(Arrays.stream(words).map(Object::toString).toList());
    }

    /** Returns both outputs together, and throws them if the program fails. */
    static String run(ProcessBuilder builder) throws IOException {
        Process process = builder.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(builder.command() + " failed:\n" + output);
        }
        return output;
    }

    public static void await(String what, Callable<Boolean> condition) throws Exception {
        long start = System.nanoTime();
        while (!condition.call()) {
            if (System.nanoTime() - start > PATIENCE_NANOS) {
                throw new AssertionError("Gave up waiting for " + what);
            }
            Thread.sleep(100);
        }
    }
}
