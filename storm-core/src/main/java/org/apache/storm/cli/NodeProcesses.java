package org.apache.storm.cli;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.storm.utils.Utils;

/**
 * The daemons, workers and helpers of a node that {@link LoopbackSettings} made. A worker outlives its supervisor, so
 * parentage would not find them all; but each names the node's own folder in its arguments.
 */
public final class NodeProcesses {
    private static final int POLL_MILLIS = 100;

    private NodeProcesses() {}

    public static List<ProcessHandle> of(Path folder) {
        return marked(List.of(markOf(folder)));
    }

    /** Returns when none is left. */
    public static void kill(Path folder) {
        killMarked(markOf(folder));
    }

    static String markOf(Path folder) {
        return "-D" + Launcher.LOG_DIR + "=" + folder.resolve("logs");
    }

    /** The processes whose command lines hold all of these. */
    static List<ProcessHandle> marked(List<String> marks) {
        return ProcessHandle.allProcesses()
                .filter(process -> {
                    String command = process.info().commandLine().orElse("");
                    return marks.stream().allMatch(command::contains);
                })
                .toList();
    }

    /** Kills them and their children, such as a shell bolt's script, and returns their number. */
    static int killMarked(String mark) {
        Set<ProcessHandle> killed = new HashSet<>();
        List<String> marks = List.of(mark);
        for (List<ProcessHandle> left = marked(marks); !left.isEmpty(); left = marked(marks)) {
            // Children are listed first, because an orphan is nobody's child.
            List<ProcessHandle> all = Stream.concat(left.stream(), left.stream().flatMap(ProcessHandle::descendants))
                    .toList();
            all.stream().filter(ProcessHandle::destroyForcibly).forEach(killed::add);
            Utils.sleepNoSimulation(POLL_MILLIS);
        }
        return killed.size();
    }
}
