package org.apache.storm.jitter;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.Grouping;
import org.apache.storm.generated.NullStruct;
import org.apache.storm.grouping.JitterAwareStreamGrouping;
import org.apache.storm.shade.net.minidev.json.JSONValue;
import org.apache.storm.task.GeneralTopologyContext;
import org.apache.storm.utils.Utils;

/**
 * How a jitter-aware edge is stored: as a plain shuffle, plus a marker in the configuration of the bolt that consumes
 * it. A stock worker, which would crash on a grouping class that it lacks, ignores the marker and shuffles. The marker
 * is a list of {@code [component, stream]} pairs. Internal.
 */
public final class JitterEdges {
    private JitterEdges() {}

    /** Sets or clears the marker for an input that is being declared, and returns the grouping to store. */
    public static Grouping declare(ComponentCommon bolt, String componentId, String streamId, Grouping grouping) {
        boolean jitterAware = isOurs(grouping);
        Map<String, Object> conf = new HashMap<>(Utils.parseJson(bolt.get_json_conf()));
        List<Object> inputs = new ArrayList<>(marked(conf));
        List<String> input = Arrays.asList(componentId, streamId);
        if (jitterAware != inputs.contains(input)) {
            if (jitterAware) {
                inputs.add(input);
            } else {
                inputs.remove(input);
            }
            conf.compute(JitterSettings.INPUTS_MARKER, (key, old) -> inputs.isEmpty() ? null : inputs);
            bolt.set_json_conf(JSONValue.toJSONString(conf));
        }
        return stored(grouping);
    }

    /** The grouping as stock Storm can read it. */
    public static Grouping stored(Grouping grouping) {
        return isOurs(grouping) ? Grouping.shuffle(new NullStruct()) : grouping;
    }

    /** Whether a grouper for these tasks routes by jitter. */
    public static boolean isJitterAware(
            GeneralTopologyContext context, GlobalStreamId input, List<Integer> targetTasks, Map<String, ?> conf) {
        if (context == null || targetTasks.isEmpty()) {
            return false;
        }
        String consumer = context.getComponentId(targetTasks.get(0));
        return consumer != null && isJitterAware(context, input, consumer, JitterSettings.read(conf, ignored -> {}));
    }

    /** Whether any input of this component is routed by jitter. */
    public static boolean isTarget(GeneralTopologyContext context, String consumer, JitterSettings settings) {
        return context.getSources(consumer).keySet().stream()
                .anyMatch(input -> isJitterAware(context, input, consumer, settings));
    }

    /** Whether this input of a bolt is routed by jitter. */
    public static boolean isJitterAware(
            GeneralTopologyContext context, GlobalStreamId input, String consumer, JitterSettings settings) {
        if (!settings.enabled() || Utils.isSystemId(consumer)) {
            return false;
        }
        ComponentCommon bolt = context.getComponentCommon(consumer);
        Grouping grouping = bolt.get_inputs().get(input);
        if (grouping == null || !grouping.is_set_shuffle()) {
            // A topology that was assembled without the builder may name the class itself.
            return grouping != null && isOurs(grouping);
        }
        return settings.routeShuffle()
                || marked(Utils.parseJson(bolt.get_json_conf()))
                        .contains(List.of(input.get_componentId(), input.get_streamId()));
    }

    private static List<?> marked(Map<String, Object> conf) {
        return conf.get(JitterSettings.INPUTS_MARKER) instanceof List<?> inputs ? inputs : List.of();
    }

    /** The class is final and has no serialized state, so all its instances have the same bytes. */
    private static boolean isOurs(Grouping grouping) {
        if (grouping != null && grouping.is_set_custom_serialized()) {
            return Arrays.equals(
                    grouping.get_custom_serialized(), Utils.javaSerialize(new JitterAwareStreamGrouping()));
        }
        return grouping != null
                && grouping.is_set_custom_object()
                && grouping.get_custom_object().get_full_class_name().equals(JitterAwareStreamGrouping.class.getName());
    }
}
