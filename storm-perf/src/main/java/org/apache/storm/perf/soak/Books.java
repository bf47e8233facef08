package org.apache.storm.perf.soak;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.BitSet;

/** The soak's record of ids, in a folder that outlives every worker. Each writer appends to a file of its own. */
record Books(String folder) implements Serializable {
    /** What can happen to an id. */
    enum Event {
        EMITTED,
        DELIVERED,
        ACKED,
        FAILED
    }

    /** The ids that an event happened to, and how often it happened in all. */
    record Entries(BitSet ids, long count) {}

    /** Not buffered, so that an entry survives the killing of its writer. */
    record Writer(FileChannel file) {
        void add(int id) {
            try {
                file.write(ByteBuffer.allocate(Integer.BYTES).putInt(0, id));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** The file stays open until the worker ends. */
    Writer open(Event event) {
        try {
            Path file = Files.createTempFile(Path.of(folder), event + "-", "");
            return new Writer(FileChannel.open(file, StandardOpenOption.APPEND));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Entries read(Event event) throws IOException {
        BitSet ids = new BitSet();
        long count = 0;
        try (DirectoryStream<Path> files = Files.newDirectoryStream(Path.of(folder), event + "-*")) {
            for (Path file : files) {
                IntBuffer entries = ByteBuffer.wrap(Files.readAllBytes(file)).asIntBuffer();
                count += entries.remaining();
                while (entries.hasRemaining()) {
                    ids.set(entries.get());
                }
            }
        }
        return new Entries(ids, count);
    }

    /** From now on no new id is emitted. */
    void close() throws IOException {
        Files.createFile(Path.of(folder, "closed"));
    }

    boolean isClosed() {
        return Files.exists(Path.of(folder, "closed"));
    }
}
