package org.apache.storm.spam.it;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The {@code scan} command, as a user runs it. */
class ScanIT {
    private static final String NUMBERS = "home_city=591&user_id=007&msisdn=+86138";

    @TempDir
    Path folder;

    private record Result(int status, List<String> out, String err) {}

    private Process start(Object... arguments) throws IOException {
        return Programs.command(Stream.concat(Stream.of(Programs.SCAN, "--state", folder), Stream.of(arguments))
                        .toArray())
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("err").toFile())
                .start();
    }

    private Result scan(Object... arguments) throws IOException {
        int status = start(arguments).onExit().join().exitValue();
        return new Result(status, Files.readAllLines(folder.resolve("out")), Files.readString(folder.resolve("err")));
    }

    private long count(String table) throws SQLException {
        try (Connection h2 = DriverManager.getConnection("jdbc:h2:" + folder.resolve("spam"), "sa", "");
                ResultSet result = h2.createStatement().executeQuery("SELECT COUNT(*) FROM " + table)) {
            result.next();
            return result.getLong(1);
        }
    }

    @Test
    void findsNineUsersInTheSamples() throws Exception {
        Result result = scan("samples");
        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.out())
                .hasSize(10)
                .startsWith("home_city=591 user_id=5911004 msisdn=10004 messages=1")
                .endsWith("lines=80 matched=9 rejected=0");
        assertThat(result.err().lines()).allMatch(line -> line.matches("Preparing.*|Scanning.*|.* lines read.*"));
        assertThat(count("RubbishUsers")).isEqualTo(9);
    }

    /** The file is what the first release made of the samples. It is never made again. */
    @Test
    void addsOnlyWhatIsNewToTheStateOfTheFirstRelease() throws Exception {
        try (InputStream state = new GZIPInputStream(ScanIT.class.getResourceAsStream("/state-1.mv.db.gz"))) {
            Files.copy(state, folder.resolve("spam.mv.db"));
        }
        Path input = folder.resolve("input");
        FileUtils.copyDirectory(Path.of("samples").toFile(), input.toFile());
        String escape = NUMBERS.replace("007", "0\u001b[2J") + "&sms_content=bad";
        Files.writeString(input.resolve("591/messages.txt"), "junk\n\n" + escape + "\n" + escape, APPEND);
        Files.writeString(input.resolve("592/gbk"), NUMBERS + "&sms_content=发票 Bad\n", Charset.forName("GBK"));

        Result result = scan(input, "--quiet-seconds=1");
        assertThat(result.out())
                .containsExactly(
                        "home_city=591 user_id=0\\u001b[2J msisdn=+86138 messages=2", "lines=3 matched=2 rejected=1");
        assertThat(result.err())
                .contains("591/messages.txt, line 41: home_city is missing", "592/gbk, line 1", "--encoding");
        assertThat(result.status()).isEqualTo(1);
        assertThat(count("RubbishUsers")).isEqualTo(11);
    }

    @Test
    void goesOnAfterBeingKilledAndListsEveryUser() throws Exception {
        Path input = folder.resolve("input");
        Inputs.write(input.resolve("591/big"), 400_000, 100);
        Process first = start(input, "--batch-lines=500");
        try {
            Path log = folder.resolve("scan.log");
            Programs.await("some rows", () -> !first.isAlive() || Files.exists(log) && Files.size(log) > 200_000);
        } finally {
            assertThat(first.destroyForcibly().onExit().join().exitValue()).isEqualTo(137);
        }
        Result result = scan(input);
        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.out()).filteredOn(line -> line.contains("user_id=")).hasSize(2001);
        assertThat(count("RubbishUsers")).isEqualTo(4000);
    }

    @Test
    void aMissingFolderIsOneSentence() throws IOException {
        Result result = scan("nowhere");
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains("scan: there is no folder nowhere.").doesNotContain("Exception");
    }
}
