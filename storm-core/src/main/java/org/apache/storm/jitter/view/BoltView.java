package org.apache.storm.jitter.view;

import java.util.List;

/**
 * The tasks of one bolt, the worst first.
 *
 * @param grouping {@code jitter-aware} if any of its inputs is, else {@code shuffle} if any could be, else
 *     {@code other}
 * @param wouldGain its inputs that would gain from being jitter-aware
 */
public record BoltView(String component, String grouping, List<TaskView> tasks, List<Gain> wouldGain) {
    /** A shuffle that sends tuples to a task which is worse than another. */
    public record Gain(String from, String stream, String because) {}
}
