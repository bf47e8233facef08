package org.apache.storm.spam.scan;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.storm.cli.Refusal;

/** The {@code --state} folder, which one scan holds at a time. */
final class State {
    private final Path folder;
    private final Path scratch;

    /** Exists from a scan's start until it has listed its users, so the next scan lists those of an interrupted one. */
    private final Path unlisted;

    private final FileChannel lock;

    State(Path folder, List<Path> provinces) {
        this.folder = folder;
        scratch = folder.resolve("storm-scratch");
        unlisted = folder.resolve("unlisted");
        if (folder.toString().contains(";")) {
            throw new Refusal("H2 cannot use a path with a semicolon. Give another --state than " + folder + ".");
        } else if (provinces.stream().anyMatch(folder::startsWith)) {
            throw new Refusal(
                    folder + " is within a province's folder, and would be read as input. Give another --state.");
        }
        try {
            lock = FileChannel.open(Files.createDirectories(folder).resolve("lock"), CREATE, WRITE);
            if (lock.tryLock() == null) {
                throw new Refusal("another scan is using " + folder + ". Wait for it, or give another --state.");
            }
            FileUtils.deleteDirectory(scratch.toFile());
            Files.createDirectory(scratch);
            if (!Files.exists(unlisted)) {
                Path draft = Files.writeString(
                        scratch.resolve("now"),
                        LocalDateTime.now(ZoneOffset.UTC).toString());
                Files.move(draft, unlisted);
            }
        } catch (IOException e) {
            throw new Refusal("cannot write in " + folder + ". Give a --state folder that you may write. (" + e + ")");
        }
    }

    Path scratch() {
        return scratch;
    }

    Path log() {
        return folder.resolve("scan.log");
    }

    LocalDateTime unlistedSince() throws IOException {
        return LocalDateTime.parse(Files.readString(unlisted));
    }

    void listed() throws IOException {
        Files.delete(unlisted);
    }

    void release() throws IOException {
        FileUtils.deleteQuietly(scratch.toFile());
        lock.close();
    }
}
