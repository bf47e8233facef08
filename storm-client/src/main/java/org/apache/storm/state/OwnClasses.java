package org.apache.storm.state;

import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.storm.generated.Bolt;
import org.apache.storm.generated.ComponentObject;
import org.apache.storm.generated.SpoutSpec;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.task.TopologyContext;
import org.jspecify.annotations.Nullable;

/** Finds the classes that a topology's author wrote or chose, as opposed to all that happen to be in the jar. */
final class OwnClasses {
    /** In Java's serialized form a class is the byte 0x72, a two-byte length and the name. */
    private static final Pattern DESCRIPTION = Pattern.compile("r\\x00([\\x01-\\xff])(?=([\\w.$\\x80-\\xff]{1,255}))");

    private OwnClasses() {}

    /** Those in the topology's spouts and bolts or, without a topology, those that are calling. */
    static List<Class<?>> of(@Nullable TopologyContext context) {
        StormTopology topology = context == null ? null : context.getRawTopology();
        return (topology == null ? callers() : inComponents(topology))
                .stream().filter(type -> !PlainValues.isJdkOrStorm(type)).toList();
    }

    /** What stands in angle brackets in the class's supertypes and fields. */
    static List<String> typeArgumentsIn(Class<?> type) {
        try {
            List<Type> declared = new ArrayList<>(List.of(type.getGenericInterfaces()));
            declared.add(Objects.requireNonNullElse(type.getGenericSuperclass(), Object.class));
            Stream.of(type.getDeclaredFields()).forEach(field -> declared.add(field.getGenericType()));
            return declared.stream()
                    .map(Type::getTypeName)
                    .filter(name -> name.contains("<"))
                    .map(name -> name.substring(name.indexOf('<')))
                    .toList();
        } catch (TypeNotPresentException | LinkageError e) {
            // It mentions an optional library that this topology does without.
            return List.of();
        }
    }

    private static List<Class<?>> callers() {
        return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(frames -> frames.<Class<?>>map(StackWalker.StackFrame::getDeclaringClass)
                        .toList());
    }

    private static List<Class<?>> inComponents(StormTopology topology) {
        return Stream.concat(
                        topology.get_spouts().values().stream().map(SpoutSpec::get_spout_object),
                        topology.get_bolts().values().stream().map(Bolt::get_bolt_object))
                .filter(Objects::nonNull)
                .filter(ComponentObject::is_set_serialized_java)
                .flatMap(component -> describedIn(component.get_serialized_java()).stream())
                .distinct()
                .flatMap(name -> load(name).stream())
                .toList();
    }

    /** Reads the names alone, because deserializing the components again would run their code. */
    private static List<String> describedIn(byte[] serialized) {
        List<String> names = new ArrayList<>();
        Matcher found = DESCRIPTION.matcher(new String(serialized, StandardCharsets.ISO_8859_1));
        while (found.find()) {
            int length = found.group(1).charAt(0);
            if (length <= found.group(2).length()) {
                names.add(new String(serialized, found.start(2), length, StandardCharsets.UTF_8));
            }
        }
        return names;
    }

    private static Optional<Class<?>> load(String name) {
        try {
            return Optional.of(Class.forName(name, false, OwnClasses.class.getClassLoader()));
        } catch (ClassNotFoundException | LinkageError e) {
            // Data that only looked like a description.
            return Optional.empty();
        }
    }
}
