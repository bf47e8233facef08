package org.apache.storm.streams;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.apache.storm.tuple.Fields;

/**
 * Remembers which of a {@link StreamBuilder}'s shuffles are jitter-aware. The nodes cannot, because they are
 * serialized into the bolts, where a stock worker must be able to read them.
 */
final class JitterAwarePartitions {
    private final Set<GroupingInfo> shuffles = Collections.newSetFromMap(new IdentityHashMap<>());

    PartitionNode newNode(String stream, Fields fields, int parallelism) {
        if (parallelism < 1) {
            throw new IllegalArgumentException("The parallelism must be at least 1, but is " + parallelism);
        }
        PartitionNode node = new PartitionNode(stream, fields);
        shuffles.add(node.getGroupingInfo());
        return node;
    }

    boolean contains(GroupingInfo grouping) {
        return shuffles.contains(grouping);
    }
}
