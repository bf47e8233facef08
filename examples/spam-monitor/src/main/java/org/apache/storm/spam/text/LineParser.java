package org.apache.storm.spam.text;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads {@code key=value&key=value}. Nothing in these lines is escaped, so nothing is unescaped, and a message that
 * follows the other three keys is the whole rest of its line. One that comes earlier ends at the next {@code &key=}.
 */
public final class LineParser {
    /** The width of the columns for the three numbers. */
    private static final int MAX_NUMBER = 64;

    private static final List<String> KEYS = List.of("home_city", "user_id", "msisdn", "sms_content");
    private static final int CONTENT = 3;
    private static final Pattern NEXT_KEY = Pattern.compile("&\\h*+[\\p{L}_][\\p{L}\\w.-]*+\\h*+=");

    private LineParser() {}

    public static ParsedBlock parse(Block block) {
        List<Sms> messages = new ArrayList<>(block.lines().size());
        List<Rejection> rejections = new ArrayList<>(block.rejections());
        long number = block.span().firstLine();
        for (String line : block.lines()) {
            if (!Blanks.strip(line).isEmpty()) {
                Parsed parsed = parse(number, line);
                if (parsed instanceof Sms sms) {
                    messages.add(sms);
                } else {
                    rejections.add((Rejection) parsed);
                }
            }
            number++;
        }
        return new ParsedBlock(block.span(), messages, rejections);
    }

    static Parsed parse(long number, String line) {
        String[] values = new String[KEYS.size()];
        int start = 0;
        for (int equals = line.indexOf('='); equals >= 0; equals = line.indexOf('=', start)) {
            int key = keyOf(Blanks.strip(line, Math.max(start, line.lastIndexOf('&', equals) + 1), equals));
            int end = key == CONTENT ? endOfMessage(line, equals, values) : endOfValue(line, equals);
            if (key >= 0) {
                // Spaces around a message are its own, unless the line is written as "key = value".
                boolean verbatim = key == CONTENT && !Blanks.is(line.charAt(equals - 1));
                String value = verbatim ? line.substring(equals + 1, end) : Blanks.strip(line, equals + 1, end);
                if (values[key] != null && !values[key].equals(value)) {
                    return new Rejection(number, KEYS.get(key) + " has two different values", line);
                }
                values[key] = value;
            }
            start = end + 1;
        }
        return check(number, line, values);
    }

    private static Parsed check(long number, String line, String[] values) {
        for (int key = 0; key < values.length; key++) {
            if (values[key] == null) {
                return new Rejection(number, KEYS.get(key) + " is missing", line);
            } else if (key != CONTENT && values[key].isEmpty()) {
                return new Rejection(number, KEYS.get(key) + " is empty", line);
            } else if (key != CONTENT && values[key].length() > MAX_NUMBER) {
                return new Rejection(number, KEYS.get(key) + " is longer than " + MAX_NUMBER + " characters", line);
            }
        }
        return new Sms(number, values[0], values[1], values[2], values[CONTENT]);
    }

    private static int keyOf(String name) {
        for (int key = 0; key < KEYS.size(); key++) {
            if (KEYS.get(key).equalsIgnoreCase(name)) {
                return key;
            }
        }
        return -1;
    }

    private static int endOfValue(String line, int from) {
        int end = line.indexOf('&', from);
        return end < 0 ? line.length() : end;
    }

    private static int endOfMessage(String line, int from, String[] values) {
        if (values[0] != null && values[1] != null && values[2] != null) {
            return line.length();
        }
        Matcher next = NEXT_KEY.matcher(line);
        return next.find(from) ? next.start() : line.length();
    }
}
