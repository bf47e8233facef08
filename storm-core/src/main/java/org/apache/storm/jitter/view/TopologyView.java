package org.apache.storm.jitter.view;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The bolts of one topology, the worst first.
 *
 * @param problem why there are no bolts to show
 */
public record TopologyView(
        String name,
        String id,
        List<BoltView> bolts,
        @Nullable String problem) {}
