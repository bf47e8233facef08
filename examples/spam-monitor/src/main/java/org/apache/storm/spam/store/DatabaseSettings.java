package org.apache.storm.spam.store;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** How to reach the database. This is stored with the topology, so it only says where the password is. */
public record DatabaseSettings(
        String url, String user, @Nullable String passwordFile) implements Serializable {
    public static final String PASSWORD_VARIABLE = "SPAM_DB_PASSWORD";

    /** An H2 database in {@code spam.mv.db} in this folder. */
    public static DatabaseSettings embedded(Path folder) {
        String file = folder.toAbsolutePath().resolve("spam").toString();
        return new DatabaseSettings(
                "jdbc:h2:file:" + file + ";MODE=MySQL;DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0;"
                        + EmbeddedTurns.URL_OPTION,
                "sa",
                null);
    }

    /** The URL without its options. */
    String address() {
        return url.replaceFirst("[;?].*", "");
    }

    boolean isEmbedded() {
        return url.startsWith("jdbc:h2:");
    }

    /** Read on the host that connects, and for each new attempt, so a changed file needs no restart. */
    String password() {
        if (isEmbedded()) {
            return "";
        }
        if (passwordFile != null) {
            try {
                return Files.readString(Path.of(passwordFile)).replaceAll("\\A\uFEFF|[\r\n]+\\z", "");
            } catch (IOException e) {
                throw new DatabaseException(
                        "cannot read the password: " + passwordFile + " must be a UTF-8 file on every supervisor's"
                                + " host, which workers may read ("
                                + e.getClass().getSimpleName() + ").",
                        e);
            }
        }
        String password = System.getenv(PASSWORD_VARIABLE);
        if (password == null) {
            throw new DatabaseException("there is no database password. Set " + PASSWORD_VARIABLE
                    + " in the supervisor's environment, or submit with --password-file.");
        }
        return password;
    }
}
