package org.apache.storm.spam;

import java.io.Serializable;
import java.util.List;

/** Lets a program that runs the topology in its own process follow it. Called on the executors' threads. */
public interface Observer extends Serializable {
    /** On a cluster, the logs, errors and metrics tell the same. */
    Observer NONE = new Observer() {
        private static final long serialVersionUID = 1L;
    };

    default void committed(int lines, int matched, int rejected) {}

    default void unread(String folder, long bytes) {}

    /** Something cannot be read, and the rest goes on. */
    default void problem(String message) {}

    default void databaseFailed(String message) {}

    /** A single run has had every line of the folder acked, but for those of files that are still being written. */
    default void finished(String folder, List<String> unfinishedFiles) {}
}
