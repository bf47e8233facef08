package org.apache.storm.spam.it;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/** Generates input. Pairs of matching lines are equal, so that storing by content would be noticed. */
public final class Inputs {
    private static final String[] HARMLESS = {
        "See you at eight, by the station", "Your parcel has arrived", "晚上一起吃饭吗？", "abc-slave1", "Call me when you land"
    };

    private Inputs() {}

    /** The lines whose number is a multiple of {@code every} match. */
    public static Path write(Path file, int lines, int every) throws IOException {
        Files.createDirectories(file.getParent());
        String city = file.getParent().getFileName().toString();
        try (Writer out = Files.newBufferedWriter(file)) {
            for (int line = 1; line <= lines; line++) {
                boolean match = line % every == 0;
                int user = match ? line / (2 * every) : line;
                out.write("home_city=" + city + "&user_id=" + city + user + "&msisdn=+86" + (13_800_000_000L + user)
                        + "&sms_content=" + (match ? "Pay the Racketeer 发票 🎂 &a=1" : HARMLESS[line % HARMLESS.length])
                        + "\n");
            }
        }
        return file;
    }
}
