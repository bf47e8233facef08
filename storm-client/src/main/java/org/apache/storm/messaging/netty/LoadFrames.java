package org.apache.storm.messaging.netty;

import java.util.Map;

/** Checks the load that a peer reports, which is next read on a timer whose failure ends the worker. */
final class LoadFrames {
    private LoadFrames() {}

    static void check(Map<?, ?> taskToLoad) {
        taskToLoad.forEach((task, load) -> {
            if (!(task instanceof Integer && load instanceof Double)) {
                throw new IllegalArgumentException("A peer's load is not a number for each task.");
            }
        });
    }
}
