package org.apache.storm.perf.soak;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A daemon that the soak starts, kills and starts again. */
final class Service {
    final String name;
    final String host;

    private final ProcessBuilder builder;
    private Process process;
    private boolean stopped;

    Service(String kind, String host, Path folder, List<String> command, Map<String, String> environment) {
        this.name = kind + " " + host;
        this.host = host;
        builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(folder.resolve(kind + ".out").toFile()));
        builder.environment().putAll(environment);
    }

    /** Starts it, after a SIGKILL if it is running. */
    synchronized void restart() throws IOException {
        kill();
        if (!stopped) {
            process = builder.start();
        }
    }

    /** For good. */
    synchronized void stop() {
        stopped = true;
        kill();
    }

    synchronized ProcessHandle process() {
        return process.toHandle();
    }

    private void kill() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }
}
