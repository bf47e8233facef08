package org.apache.storm.fastpath;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * Gathers the tasks that the groupings of a stream choose for one emit. Users' code gets the list, and may keep or
 * change it, so it is a copy. Nobody keeps that of an ack, which is the grouping's own.
 */
public final class Targets {
    private Targets() {}

    public static List<Integer> none(List<Object> values) {
        return values instanceof AckValues ? Collections.emptyList() : new ArrayList<>(1);
    }

    public static List<Integer> add(List<Integer> targets, List<Integer> chosen, List<Object> values) {
        if (values instanceof AckValues) {
            return targets.isEmpty()
                    ? chosen
                    : Stream.concat(targets.stream(), chosen.stream()).toList();
        }
        if (chosen.size() == 1) {
            targets.add(chosen.get(0));
        } else {
            targets.addAll(chosen);
        }
        return targets;
    }
}
