package org.apache.storm.spam.files;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import org.apache.storm.spam.store.FileRecord;

/** Lists the files in and below a folder, oldest first. It leaves out hidden ones, and all but one link to a file. */
final class Listing extends SimpleFileVisitor<Path> {
    private static final Comparator<FileEntry> ORDER =
            Comparator.comparingLong(FileEntry::modified).thenComparing(FileEntry::name);

    private final Path folder;
    private final BiConsumer<Path, IOException> failures;
    private final Map<Object, FileEntry> files = new HashMap<>();

    private Listing(Path folder, BiConsumer<Path, IOException> failures) {
        this.folder = folder;
        this.failures = failures;
    }

    static List<FileEntry> of(Path folder, BiConsumer<Path, IOException> failures) throws IOException {
        Listing listing = new Listing(folder, failures);
        Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, listing);
        return listing.files.values().stream().sorted(ORDER).toList();
    }

    @Override
    public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) throws IOException {
        return !directory.equals(folder) && Files.isHidden(directory)
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
        if (attributes.isRegularFile() && attributes.size() > 0 && !Files.isHidden(file)) {
            try {
                files.merge(attributes.fileKey(), entry(file), BinaryOperator.minBy(ORDER));
            } catch (IOException e) {
                return visitFileFailed(file, e);
            }
        }
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
        if (file.equals(folder)) {
            throw failure;
        } else if (!(failure instanceof NoSuchFileException || failure instanceof FileSystemLoopException)) {
            failures.accept(file, failure);
        }
        return FileVisitResult.CONTINUE;
    }

    private FileEntry entry(Path file) throws IOException {
        String name = folder.relativize(file).toString();
        if (name.length() > FileRecord.MAX_NAME) {
            throw new IOException("its name is longer than " + FileRecord.MAX_NAME + " characters");
        }
        // Not the device's number, which differs between the hosts that mount a folder.
        Map<String, Object> status = Files.readAttributes(file, "unix:ino,size,lastModifiedTime,ctime");
        return new FileEntry(
                file,
                name,
                number(status, "ino"),
                number(status, "size"),
                number(status, "lastModifiedTime"),
                number(status, "ctime"));
    }

    private static long number(Map<String, Object> status, String name) {
        Object value = Objects.requireNonNull(status.get(name));
        return value instanceof FileTime time ? time.to(NANOSECONDS) : (Long) value;
    }
}
