package org.apache.storm.spam.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.storm.spam.text.Sms;
import org.apache.storm.spam.text.Span;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A copy of the embedded database's file, taken while writers are at work, is what a kill would leave. */
class KilledDatabaseTest {
    private static final int WRITERS = 4;
    private static final int BLOCKS = 60;
    private static final int ROWS = 100;
    private static final String FILE = "spam.mv.db";

    @TempDir
    Path folder;

    private final AtomicInteger begun = new AtomicInteger();

    /** Taken after block {@code saved} was saved, and before any block beyond {@code begun} was stored. */
    private record Copy(Path folder, int saved, int begun) {}

    /** Returns how many of the block's rows were missing. */
    private static int store(Database database, int block) {
        Span span = new Span("id", "591", "file", (long) block * ROWS, (block + 1L) * ROWS - 1, true, false);
        List<RubbishUsers> rows = LongStream.rangeClosed(span.firstLine(), span.lastLine())
                .mapToObj(line -> new RubbishUsers(span, new Sms(line, "591", "7", "138", "bad"), "bad"))
                .toList();
        return Findings.store(database, span, rows, List.of()).size();
    }

    private Copy copyAfter(int block) {
        try {
            Path copy = Files.createDirectory(folder.resolve("after-" + block));
            Files.copy(folder.resolve(FILE), copy.resolve(FILE));
            return new Copy(copy, block, begun.get());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Within one turn: a kill is instant, so no later save may change the file halfway through the copy. */
    private Copy saveAndCopy(Database database, int block) {
        return database.transact(session -> {
            session.createNativeMutationQuery("CHECKPOINT").executeUpdate();
            return copyAfter(block);
        });
    }

    private List<Copy> writeAndCopy() {
        List<Copy> copies = new ArrayList<>();
        try (Database database = new Database(DatabaseSettings.embedded(folder))) {
            for (int block; (block = begun.getAndIncrement()) < BLOCKS; ) {
                store(database, block);
                copies.add(saveAndCopy(database, block));
            }
        }
        return copies;
    }

    @Test
    void keepsWhatWasSavedAndTakesTheRestAgain() throws Exception {
        List<Copy> copies = new ArrayList<>();
        try (Database first = new Database(DatabaseSettings.embedded(folder));
                ExecutorService threads = Executors.newFixedThreadPool(WRITERS)) {
            first.open();
            for (Future<List<Copy>> writer :
                    threads.invokeAll(Collections.<Callable<List<Copy>>>nCopies(WRITERS, this::writeAndCopy))) {
                copies.addAll(writer.get());
            }
        }
        assertThat(copies).hasSize(BLOCKS);
        copies.forEach(KilledDatabaseTest::goesOn);
    }

    @Test
    void savesWithoutBeingAsked() {
        try (Database database = new Database(DatabaseSettings.embedded(folder))) {
            while (begun.get() < EmbeddedTurns.TURNS_PER_SAVE) {
                store(database, begun.getAndIncrement());
            }
            goesOn(copyAfter(0));
        }
    }

    private static void goesOn(Copy copy) {
        try (Database database = new Database(DatabaseSettings.embedded(copy.folder()))) {
            assertThat(store(database, copy.saved())).isZero();
            IntStream.range(0, copy.begun())
                    .forEach(block -> assertThat(store(database, block)).isIn(0, ROWS));
            // The report reads by this index.
            long listed = database.transact(session -> session.createNativeQuery(
                            "SELECT COUNT(*) FROM RubbishUsers WHERE stored_at > '2000-01-01'", Long.class)
                    .getSingleResult());
            assertThat(listed).isEqualTo((long) copy.begun() * ROWS);
        }
    }
}
