package org.apache.storm.spam.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps text from the input from forging a line of a log, or steering a terminal. */
public final class Printable {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202a-\\u202e\\u2066-\\u2069]");

    private Printable() {}

    public static String of(String text) {
        return CONTROL.matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        String.format("\\u%04x", (int) found.group().charAt(0))));
    }
}
