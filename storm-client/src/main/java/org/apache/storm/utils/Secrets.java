package org.apache.storm.utils;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.storm.Config;
import org.jspecify.annotations.Nullable;

/**
 * The one rule for what is hidden when settings are logged or served. It goes by names, because plugins and users keep
 * their own secrets in the same map as Storm's.
 */
public final class Secrets {
    public static final String MASK = "*****";

    private static final Pattern WORD_BREAK = Pattern.compile("[^A-Za-z0-9]+|(?<=[a-z0-9])(?=[A-Z])");

    /** Judges a name's end, so that {@code token.life.time} and {@code password.file} stay readable. */
    private static final Pattern SECRET_NAME = Pattern.compile("(passwords?|passwd|passphrase|secrets?|token"
            + "|\\b(pwd|pass|credentials?|auth payload|jaas config|authorization|user info)"
            + "|(secret|access|api|private|account|encryption|signing|blowfish) ?key)$");

    /** As in JVM options, JDBC addresses and JSON. */
    private static final Pattern ASSIGNED =
            Pattern.compile("(?i)((?:password|passwd|passphrase|pwd|secret|token|auth\\.payload)(?:=|\"\\s*+:\\s*+))"
                    + "(?:\"(?:[^\"\\\\]++|\\\\.)*+\"|'[^']*+'|[^\\s;&]++)");

    private static final Pattern IN_ADDRESS = Pattern.compile("(://[^/\\s:@]*+:)[^/\\s]+(?=@)");

    private Secrets() {}

    /** A copy with its secrets masked, at any depth. */
    public static <K> Map<K, Object> mask(Map<K, ?> settings) {
        Map<K, Object> masked = new LinkedHashMap<>();
        settings.forEach((name, value) -> masked.put(name, isSecret(name, value) ? MASK : maskInside(value)));
        return masked;
    }

    /** Masks {@code password=...} and the like, and the password in {@code scheme://user:password@host}. */
    public static String maskText(String text) {
        return IN_ADDRESS
                .matcher(ASSIGNED.matcher(text).replaceAll("$1" + MASK))
                .replaceAll("$1" + MASK);
    }

    private static boolean isSecret(@Nullable Object name, @Nullable Object value) {
        // That one lists plugins, and `storm upload-credentials` reads it from Nimbus.
        if (value == null || value instanceof Boolean || Config.TOPOLOGY_AUTO_CREDENTIALS.equals(name)) {
            return false;
        }
        String words = WORD_BREAK.matcher(String.valueOf(name)).replaceAll(" ");
        return SECRET_NAME.matcher(words.toLowerCase(Locale.ROOT)).find();
    }

    private static @Nullable Object maskInside(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return mask(map);
        }
        if (value instanceof Collection<?> values) {
            return values.stream().map(Secrets::maskInside).toList();
        }
        return value instanceof String text ? maskText(text) : value;
    }
}
