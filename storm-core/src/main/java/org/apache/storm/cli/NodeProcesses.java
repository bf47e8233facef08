package org.apache.storm.cli;

import java.nio.file.Path;
import java.util.List;
import org.apache.storm.utils.Utils;

/**
 * The daemons, workers and helpers of a node that {@link LoopbackSettings} made. A worker outlives its supervisor, so
 * parentage would not find them all; but each names the node's own folder in its arguments.
 */
public final class NodeProcesses {
    private static final int POLL_MILLIS = 100;

    private NodeProcesses() {}

    public static List<ProcessHandle> of(Path folder) {
        String mark = "-D" + Launcher.LOG_DIR + "=" + folder.resolve("logs");
        return ProcessHandle.allProcesses()
                .filter(process -> process.info().commandLine().orElse("").contains(mark))
                .toList();
    }

    /** Returns when none is left. */
    public static void kill(Path folder) {
        for (List<ProcessHandle> left = of(folder); !left.isEmpty(); left = of(folder)) {
            left.forEach(ProcessHandle::destroyForcibly);
            Utils.sleepNoSimulation(POLL_MILLIS);
        }
    }
}
