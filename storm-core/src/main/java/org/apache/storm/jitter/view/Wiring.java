package org.apache.storm.jitter.view;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.storm.daemon.StormCommon;
import org.apache.storm.generated.Grouping;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.jitter.JitterEdges;
import org.apache.storm.jitter.JitterSettings;
import org.apache.storm.task.GeneralTopologyContext;
import org.apache.storm.utils.Utils;

/**
 * The streams between a topology's own components.
 *
 * @param measured whether the topology's workers measure their tasks
 */
public record Wiring(Set<String> spouts, List<Edge> edges, boolean measured) {
    static final String JITTER_AWARE = "jitter-aware";
    static final String SHUFFLE = "shuffle";

    public static Wiring of(StormTopology topology, Map<String, Object> conf) {
        JitterSettings settings = JitterSettings.read(conf, ignored -> {});
        GeneralTopologyContext context = new GeneralTopologyContext(topology, conf, Map.of(), Map.of(), Map.of(), "");
        List<Edge> edges = new ArrayList<>();
        topology.get_bolts()
                .forEach((to, bolt) -> StormCommon.getComponentCommon(bolt)
                        .get_inputs()
                        .forEach((input, grouping) -> {
                            if (!Utils.isSystemId(to) && !Utils.isSystemId(input.get_componentId())) {
                                boolean jitterAware = JitterEdges.isJitterAware(context, input, to, settings);
                                String name = jitterAware ? JITTER_AWARE : nameOf(grouping);
                                edges.add(new Edge(input.get_componentId(), input.get_streamId(), to, name));
                            }
                        }));
        edges.sort(Comparator.comparing(Edge::from).thenComparing(Edge::to).thenComparing(Edge::stream));
        return new Wiring(topology.get_spouts().keySet(), edges, settings.enabled());
    }

    private static String nameOf(Grouping grouping) {
        return switch (grouping.getSetField()) {
            case FIELDS -> grouping.get_fields().isEmpty() ? "global" : "fields";
            case SHUFFLE -> SHUFFLE;
            case LOCAL_OR_SHUFFLE -> "local-or-shuffle";
            case NONE -> "none";
            case ALL -> "all";
            case DIRECT -> "direct";
            case CUSTOM_OBJECT, CUSTOM_SERIALIZED -> "custom";
        };
    }

    /** One input of a bolt. */
    public record Edge(String from, String stream, String to, String grouping) {
        /** Whether any task may take any tuple, so that the edge could be jitter-aware. */
        boolean shuffles() {
            return grouping.endsWith(SHUFFLE) || grouping.equals("none");
        }
    }
}
