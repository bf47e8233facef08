package org.apache.storm.spam.files;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.storm.spam.store.Database;
import org.apache.storm.spam.store.DatabaseSettings;
import org.apache.storm.spam.store.Findings;
import org.apache.storm.spam.store.RubbishUsers;
import org.apache.storm.spam.text.LineParser;
import org.apache.storm.spam.text.ParsedBlock;

/** A real folder and a real database, in virtual time and without Storm. Every message counts as a match. */
final class Province implements AutoCloseable {
    /** So long that the real time which a test takes is nothing beside it. */
    static final Duration QUIET = Duration.ofDays(1);

    private static final Database DATABASE =
            new Database(new DatabaseSettings("jdbc:h2:mem:files;MODE=MySQL;DB_CLOSE_DELAY=-1", "sa", null));

    final Path folder = Files.createTempDirectory("province");
    final Set<String> problems = new LinkedHashSet<>();
    FolderReader reader;

    private Instant now = Instant.now();
    private ReadSettings settings = new ReadSettings("UTF-8", false, QUIET, 7, false);

    Province() throws IOException {
        reader = newReader();
    }

    static String line(Object content) {
        return "home_city=591&user_id=1&msisdn=2&sms_content=" + content;
    }

    static String lines(String... contents) {
        return List.of(contents).stream().map(content -> line(content) + "\n").collect(Collectors.joining());
    }

    static String many(String stem, int count) {
        return lines(IntStream.range(0, count).mapToObj(i -> stem + i).toArray(String[]::new));
    }

    FolderReader newReader() {
        return new FolderReader(folder, settings, DATABASE, () -> now, problems::add);
    }

    /** Forgets all that was not saved. */
    void restart() {
        reader.close();
        problems.clear();
        reader = newReader();
    }

    void restartWith(String encoding, boolean rejectUndecodable, boolean once) {
        settings = new ReadSettings(encoding, rejectUndecodable, QUIET, 500, once);
        restart();
    }

    Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    void append(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text, CREATE, APPEND);
    }

    void rename(String from, String to) throws IOException {
        Files.move(folder.resolve(from), folder.resolve(to), ATOMIC_MOVE);
    }

    void pass(Duration time) {
        now = now.plus(time);
    }

    /** What the next look finds. */
    List<Delivery> take() {
        pass(Pace.INTERVAL);
        List<Delivery> deliveries = new ArrayList<>();
        for (Delivery next = reader.next(); next != null; next = reader.next()) {
            deliveries.add(next);
        }
        return deliveries;
    }

    /** Returns how many lines counted. */
    int store(Delivery delivery) {
        ParsedBlock block = LineParser.parse(delivery.block());
        List<RubbishUsers> matches = block.messages().stream()
                .map(sms -> new RubbishUsers(block.span(), sms, "any"))
                .toList();
        Findings.store(DATABASE, block.span(), matches, block.rejections());
        return matches.size() + block.rejections().size();
    }

    /** Looks once, and stores and acks it all. Returns how many lines counted. */
    int read() {
        int lines = 0;
        for (Delivery delivery : take()) {
            lines += store(delivery);
            delivery.acked();
        }
        reader.saveProgress();
        return lines;
    }

    int readWhenQuiet() {
        int lines = read();
        pass(QUIET);
        return lines + read();
    }

    List<String> messages() {
        return column("sms_content", "RubbishUsers");
    }

    List<String> rejections() {
        return column("CONCAT(file_name, ':', line_number, ' ', reason)", "RejectedLines");
    }

    List<String> column(String expression, String table) {
        String sql = "SELECT " + expression + " FROM " + table + " WHERE folder = ?1 ORDER BY file_name, line_number";
        return DATABASE.transact(session -> session.createNativeQuery(sql, String.class)
                .setParameter(1, folder.getFileName().toString())
                .list());
    }

    @Override
    public void close() throws IOException {
        reader.close();
        FileUtils.deleteDirectory(folder.toFile());
    }
}
