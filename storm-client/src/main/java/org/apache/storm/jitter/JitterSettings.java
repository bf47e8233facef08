package org.apache.storm.jitter;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.storm.daemon.StormCommon;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.utils.BadSettingException;
import org.apache.storm.utils.WrappedInvalidTopologyException;
import org.jspecify.annotations.Nullable;

/**
 * A topology's jitter settings. The defaults live here and not in {@code defaults.yaml}, because Nimbus copies that
 * file into every stored topology.
 *
 * @param enabled whether tasks are measured and reported
 * @param reportMillis the fast lane's interval, or 0 for no fast lane
 * @param routeShuffle whether every user shuffle grouping is routed by jitter
 * @param gain the weight of one sample in the jitter estimate
 */
public record JitterSettings(boolean enabled, int reportMillis, boolean routeShuffle, double gain) {
    public static final String ENABLE = "topology.jitter.enable";
    public static final String REPORT_MILLIS = "topology.jitter.report.millis";
    public static final String ROUTE_SHUFFLE = "topology.jitter.route.shuffle";
    public static final String SMOOTHING_FACTOR = "topology.stats.ewma.smoothing.factor";

    /** Written by the builder into a bolt's own configuration. It is not a setting. */
    public static final String INPUTS_MARKER = "topology.jitter.inputs";

    public static final JitterSettings DEFAULTS = new JitterSettings(true, 10, false, 1.0 / 16);

    private static final String PREFIX = "topology.jitter.";
    private static final List<String> KEYS = List.of(ENABLE, REPORT_MILLIS, ROUTE_SHUFFLE, SMOOTHING_FACTOR);

    /** Slower than this, the fast lane would be no faster than the heartbeat. */
    private static final int MAX_REPORT_MILLIS = 1000;

    /** Reads the settings. A bad value is described to {@code onError} and replaced by its default. */
    public static JitterSettings read(Map<String, ?> conf, Consumer<String> onError) {
        Reader reader = new Reader(conf, onError);
        return new JitterSettings(
                reader.get(ENABLE, DEFAULTS.enabled, "true or false", JitterSettings::asBoolean),
                reader.get(
                        REPORT_MILLIS,
                        DEFAULTS.reportMillis,
                        "a whole number of milliseconds from 0 (heartbeat only) to " + MAX_REPORT_MILLIS,
                        JitterSettings::asMillis),
                reader.get(ROUTE_SHUFFLE, DEFAULTS.routeShuffle, "true or false", JitterSettings::asBoolean),
                reader.get(SMOOTHING_FACTOR, DEFAULTS.gain, "a number above 0 and below 1", JitterSettings::asGain));
    }

    /** Throws a {@link BadSettingException} for a bad value or an unknown {@code topology.jitter.*} key. */
    public static void validate(Map<String, ?> conf) {
        for (Object key : conf.keySet()) {
            if (key instanceof String name && isMistyped(name)) {
                throw new BadSettingException(
                        name + " is not a setting. The settings are " + String.join(", ", KEYS) + ".");
            }
        }
        read(conf, problem -> {
            throw new BadSettingException(problem);
        });
    }

    /** Refuses a setting that one component makes for itself, because workers would silently ignore it. */
    public static void validateComponents(Map<String, ?> conf, StormTopology topology) throws InvalidTopologyException {
        for (Map.Entry<String, Object> component : new TreeMap<>(StormCommon.allComponents(topology)).entrySet()) {
            for (Map.Entry<String, Object> own :
                    StormCommon.componentConf(component.getValue()).entrySet()) {
                String key = own.getKey();
                boolean differs = !Objects.toString(own.getValue()).equals(Objects.toString(conf.get(key)));
                if (key.startsWith(PREFIX) && !key.equals(INPUTS_MARKER) && differs) {
                    throw new WrappedInvalidTopologyException(key + " is set on component " + component.getKey()
                            + ", but is allowed only in the configuration of the whole topology.");
                }
            }
        }
    }

    private static boolean isMistyped(String key) {
        return key.startsWith(PREFIX) && !KEYS.contains(key) && !key.equals(INPUTS_MARKER);
    }

    private static @Nullable Boolean asBoolean(Object value) {
        return value instanceof Boolean flag ? flag : null;
    }

    private static @Nullable Integer asMillis(Object value) {
        if (value instanceof Number n && n.doubleValue() == n.intValue()) {
            return n.intValue() >= 0 && n.intValue() <= MAX_REPORT_MILLIS ? n.intValue() : null;
        }
        return null;
    }

    private static @Nullable Double asGain(Object value) {
        return value instanceof Number n && n.doubleValue() > 0 && n.doubleValue() < 1 ? n.doubleValue() : null;
    }

    private record Reader(Map<String, ?> conf, Consumer<String> onError) {
        <T> T get(String key, T fallback, String allowed, Function<Object, @Nullable T> parser) {
            Object value = conf.get(key);
            if (value == null) {
                return fallback;
            }
            T parsed = parser.apply(value);
            if (parsed == null) {
                String shown = value instanceof String ? "the text \"" + value + "\"" : value.toString();
                onError.accept(key + " must be " + allowed + ", but is " + shown + ".");
                return fallback;
            }
            return parsed;
        }
    }
}
