package org.apache.storm.it.topology;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** A folder through which a test and its topology talk: flags from the test, and numbers from the tasks. */
public record Ledger(String folder) implements Serializable {
    public void raise(String flag) {
        append(flag, 1);
    }

    public void lower(String flag) {
        try {
            Files.delete(Path.of(folder, flag));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public boolean isRaised(String flag) {
        return Path.of(folder, flag).toFile().exists();
    }

    public void append(String name, long number) {
        try {
            Files.writeString(
                    Path.of(folder, name), number + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A line that is still being written is left out. */
    public List<Long> read(String name) {
        try {
            String text = isRaised(name) ? Files.readString(Path.of(folder, name)) : "";
            return text.substring(0, text.lastIndexOf('\n') + 1)
                    .lines()
                    .map(Long::valueOf)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
