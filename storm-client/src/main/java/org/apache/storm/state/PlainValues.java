package org.apache.storm.state;

import java.net.InetAddress;
import java.net.URI;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.security.CodeSource;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Collection;
import java.util.Comparator;
import java.util.Currency;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TimeZone;
import java.util.UUID;
import java.util.regex.Pattern;

/** The classes of the JDK and of Storm that are just data, and so may be in anybody's state. */
final class PlainValues {
    private static final List<Class<?>> JDK_VALUES = List.of(
            BitSet.class,
            ByteBuffer.class,
            Calendar.class,
            CharSequence.class,
            Charset.class,
            Class.class,
            Currency.class,
            Date.class,
            Enum.class,
            InetAddress.class,
            Locale.class,
            Number.class,
            Pattern.class,
            TimeZone.class,
            URI.class,
            URL.class,
            UUID.class);

    /** Only from these packages: elsewhere the JDK has maps that load classes when they are read. */
    private static final Set<String> CONTAINER_PACKAGES = Set.of("java.lang", "java.util", "java.util.concurrent");

    private static final List<Class<?>> CONTAINERS =
            List.of(Collection.class, Comparator.class, Map.class, Map.Entry.class);

    private static final Pattern BY_NAME = Pattern.compile("java\\.lang\\.Object|java\\.time\\..*"
            + "|java\\.util\\.(Optional\\w*|\\w+SummaryStatistics|concurrent\\.atomic\\.Atomic[A-Za-z]+)"
            + "|org\\.apache\\.storm\\.(generated\\.GlobalStreamId|spout\\.CheckPointState.*"
            + "|streams\\.(Pair|tuple\\.Tuple\\d+)|topology\\.StatefulWindowedBoltExecutor\\$(TaskStream|WindowState)"
            + "|trident\\.topology\\.TransactionAttempt|tuple\\.(Fields|MessageId|Values)|utils\\.Mutable\\w+"
            + "|windowing\\.(EventImpl|WaterMarkEvent|persistence\\.WindowState\\$WindowPartition))");

    private static final CodeSource STORM =
            PlainValues.class.getProtectionDomain().getCodeSource();

    private PlainValues() {}

    static boolean contains(Class<?> type) {
        if (type.isPrimitive() || BY_NAME.matcher(type.getName()).matches()) {
            return true;
        }
        return isJdk(type)
                && (isAny(JDK_VALUES, type)
                        || (CONTAINER_PACKAGES.contains(type.getPackageName()) && isAny(CONTAINERS, type)));
    }

    /** Whether every worker has this class, whatever the topology. */
    static boolean isJdkOrStorm(Class<?> type) {
        // A topology's jar may hold Storm's classes too, but the worker's come first on the classpath.
        return isJdk(type)
                || (type.getName().startsWith("org.apache.storm.")
                        && (type.getName().startsWith("org.apache.storm.shade.")
                                || Objects.equals(
                                        STORM, type.getProtectionDomain().getCodeSource())));
    }

    static boolean isJdk(Class<?> type) {
        return type.getClassLoader() == null || type.getClassLoader().equals(ClassLoader.getPlatformClassLoader());
    }

    private static boolean isAny(List<Class<?>> kinds, Class<?> type) {
        return kinds.stream().anyMatch(kind -> kind.isAssignableFrom(type));
    }
}
