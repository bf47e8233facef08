package org.apache.storm.state;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.util.DefaultClassResolver;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.utils.ObjectReader;
import org.jspecify.annotations.Nullable;

/**
 * The classes that a checkpoint may name. Kryo builds whatever its input names, so without this, writing to the state
 * store is running code in the worker.
 *
 * <p>Demanding registration would refuse stored checkpoints, and registering more classes would shift the ids in them.
 * So the bytes stay stock's, and a class that is not registered must be a {@linkplain PlainValues plain value}, be from
 * the same organisation as the topology's {@linkplain OwnClasses own classes}, be declared by those, or be listed in
 * {@value #ALLOW}. Writing obeys the same rule, so that nothing is stored that could not be restored.
 */
final class StateClasses {
    static final String ALLOW = "topology.state.kryo.allow";

    /** Two names of a package, such as com.example, or three where many share the first two. */
    private static final Pattern ORGANISATION = Pattern.compile("(org\\.apache\\.storm(\\.\\w+)?"
            + "|((com|io)\\.(github|gitlab|google)|org\\.(apache|eclipse)|\\w\\w\\.(ac|co|com|org))\\.\\w+"
            + "|[^.]*(\\.[^.]+)?)");

    private static final Pattern CLASS_NAME = Pattern.compile("[^\\s<>,?&\\[\\]]+");

    /** Packages, each with those below it. They do not admit the JDK's or Storm's classes. */
    private final Set<String> packages = ConcurrentHashMap.newKeySet();

    /** Classes, each with those nested in it. */
    private final Set<String> classes = ConcurrentHashMap.newKeySet();

    private final List<String> allowed;

    StateClasses(Map<String, Object> conf, @Nullable TopologyContext context) {
        allowed = ObjectReader.getStrings(conf.get(ALLOW));
        namesIn(conf.get(Config.TOPOLOGY_KRYO_REGISTER)).forEach(classes::add);
        OwnClasses.of(context).forEach(this::trustAsOwn);
    }

    /** A Kryo that is stock's but for this rule. */
    Kryo newKryo() {
        DefaultClassResolver resolver = new DefaultClassResolver() {
            @Override
            public Registration register(Registration registration) {
                // Any abstract class gets this far, and so must not vouch for others.
                if (!isAbstract(registration.getType())) {
                    trustFieldsOf(registration.getType());
                }
                return super.register(registration);
            }

            @Override
            @SuppressWarnings("rawtypes") // Kryo's signature
            public Registration registerImplicit(Class type) {
                admit(type);
                return super.registerImplicit(type);
            }
        };
        return new Kryo(resolver, null);
    }

    private void admit(Class<?> type) {
        if (type.isArray()) {
            admit(type.getComponentType());
        } else if (!isAdmitted(type)) {
            throw new KryoException("The class " + type.getName() + " is not allowed in this topology's state. If the"
                    + " topology does keep it there, add the class or its package to " + ALLOW
                    + ". If not, find out who else writes to the state store.");
        }
    }

    private boolean isAdmitted(Class<?> type) {
        String name = type.getName();
        return PlainValues.contains(type)
                // Kryo cannot build these, but meets them as the types of fields.
                || isAbstract(type)
                || classes.contains(name)
                || classes.contains(type.getNestHost().getName())
                || allowed.stream().anyMatch(entry -> isWithin(name, entry))
                || (!PlainValues.isJdkOrStorm(type)
                        && (packages.contains(type.getPackageName())
                                || packages.stream().anyMatch(entry -> isWithin(name, entry))));
    }

    private void trustAsOwn(Class<?> type) {
        Matcher organisation = ORGANISATION.matcher(type.getPackageName());
        if (organisation.lookingAt()) {
            packages.add(organisation.group());
        }
        // The K and V of a KeyValueState<K, V>. A component's other fields say nothing about its state.
        OwnClasses.typeArgumentsIn(type).forEach(this::trust);
    }

    private void trustFieldsOf(Class<?> admitted) {
        for (Class<?> type = admitted; type != null && !PlainValues.contains(type); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
                    trust(field.getGenericType().getTypeName());
                }
            }
        }
    }

    /** With their packages, where a library keeps the implementations of its interfaces. */
    private void trust(String declaration) {
        CLASS_NAME.matcher(declaration).results().map(MatchResult::group).forEach(name -> {
            classes.add(name);
            // Storm's packages hold plugins and connectors too.
            if (name.contains(".") && !name.startsWith("org.apache.storm.")) {
                packages.add(name.substring(0, name.lastIndexOf('.')));
            }
        });
    }

    private static boolean isAbstract(Class<?> type) {
        return Modifier.isAbstract(type.getModifiers()) && !type.isEnum();
    }

    private static boolean isWithin(String name, String entry) {
        return name.equals(entry) || name.startsWith(entry + ".") || name.startsWith(entry + "$");
    }

    /** Registrations are a map from class to serializer, or a list of classes and such maps. */
    private static Stream<String> namesIn(@Nullable Object registrations) {
        if (registrations instanceof Map<?, ?> map) {
            return namesIn(map.keySet());
        }
        if (registrations instanceof Collection<?> list) {
            return list.stream().flatMap(StateClasses::namesIn);
        }
        return Stream.ofNullable(registrations).map(Object::toString);
    }
}
