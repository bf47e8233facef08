package org.apache.storm.spam.text;

/** Whitespace as people leave it: no-break spaces and byte order marks too. */
public final class Blanks {
    private Blanks() {}

    public static String strip(String text) {
        return strip(text, 0, text.length());
    }

    static String strip(String text, int from, int to) {
        int start = from;
        int end = to;
        while (start < end && is(text.charAt(start))) {
            start++;
        }
        while (end > start && is(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    static boolean is(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF';
    }
}
