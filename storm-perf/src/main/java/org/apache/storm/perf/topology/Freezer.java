package org.apache.storm.perf.topology;

import java.io.IOException;
import java.io.UncheckedIOException;

/** Has a helper process stop and resume this worker, which cannot resume itself. The helper ends with the trial. */
final class Freezer {
    private static final String SCRIPT = """
            left=$2
            while [ "$left" -gt 0 ] && sleep "$3" && kill -STOP "$1"; do
              sleep "$4"
              kill -CONT "$1"
              left=$((left - 1))
            done
            """;

    private Freezer() {}

    static void start(int seconds) {
        if (System.getProperty("worker.id") == null) {
            throw new IllegalStateException("freeze stops a worker's process, so it needs a cluster: use storm jar");
        }
        try {
            new ProcessBuilder(
                            "sh",
                            "-c",
                            SCRIPT,
                            // Its name: a temporary cluster knows its own processes by this.
                            "-Dstorm.log.dir=" + System.getProperty("storm.log.dir"),
                            Long.toString(ProcessHandle.current().pid()),
                            Long.toString(seconds * 1000L / Scenario.PERIOD_MILLIS),
                            Double.toString((Scenario.PERIOD_MILLIS - Scenario.FREEZE_MILLIS) / 1000.0),
                            Double.toString(Scenario.FREEZE_MILLIS / 1000.0))
                    .inheritIO()
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
