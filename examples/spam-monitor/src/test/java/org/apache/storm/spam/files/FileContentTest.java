package org.apache.storm.spam.files;

import static org.apache.storm.spam.files.Province.line;
import static org.apache.storm.spam.files.Province.lines;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as they are saved, and as they are still being written. */
class FileContentTest {
    @AutoClose
    private final Province province = new Province();

    FileContentTest() throws IOException {}

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void aMarkBlankLinesAndNoFinalBreakChangeNothing(String end) throws IOException {
        province.write("a", "\uFEFF" + line("发票🎂") + end + end + " \t" + end + "junk" + end + line("last"));
        assertThat(province.readWhenQuiet()).isEqualTo(3);
        assertThat(province.messages()).containsExactly("发票🎂", "last");
        assertThat(province.rejections()).containsExactly("a:4 home_city is missing");
        assertThat(province.column("line_text", "RejectedLines")).containsExactly("junk");
    }

    @ParameterizedTest
    @ValueSource(strings = {"GBK", "UTF-16LE", "UTF-16BE"})
    void anotherEncodingIsAnErrorUntilItIsNamed(String encoding) throws IOException {
        String text =
                encoding.equals("GBK") ? lines("plain", "上发票", "plain") : "\uFEFF" + lines("plain", "上发票", "plain");
        Files.writeString(province.folder.resolve("a"), text, Charset.forName(encoding));
        province.write("b", lines("other"));
        province.readWhenQuiet();
        assertThat(province.problems)
                .singleElement()
                .asString()
                .contains(province.folder.resolve("a") + ", line " + (encoding.equals("GBK") ? 2 : 1), "--encoding");

        province.restartWith(encoding, false, false);
        province.read();
        assertThat(province.problems).isEmpty();
        assertThat(province.messages()).containsExactly("plain", "上发票", "plain", "other");
    }

    @Test
    void aDamagedLineCanBeRepairedOrSetAside() throws IOException {
        for (String name : new String[] {"a", "b"}) {
            Files.writeString(province.folder.resolve(name), lines(name, "\u00ff", "3"), StandardCharsets.ISO_8859_1);
        }
        assertThat(province.read()).isEqualTo(2);
        province.write("a", lines("a", "repaired", "3"));
        assertThat(province.read()).isEqualTo(2);
        province.restartWith("UTF-8", true, false);
        assertThat(province.read()).isEqualTo(2);
        assertThat(province.messages()).containsExactly("a", "repaired", "3", "b", "3");
        assertThat(province.rejections()).containsExactly("b:2 the line is not valid UTF-8, which --encoding names");
    }

    @ParameterizedTest
    @ValueSource(ints = {LineReader.MAX_LINE_BYTES + 1, Prefix.WINDOW_BYTES - 1, 3 * Prefix.WINDOW_BYTES})
    void aLongLineIsRejectedAndTheRestGoesOn(int length) throws IOException {
        String longest = "y".repeat(LineReader.MAX_LINE_BYTES - line("").length());
        province.write("a", "x".repeat(length) + "\r\n" + lines(longest) + "x".repeat(length));
        assertThat(province.readWhenQuiet()).isEqualTo(3);
        assertThat(province.messages()).containsExactly(longest);
        assertThat(province.rejections())
                .containsExactly("a:1 the line is longer than 65536 bytes", "a:3 the line is longer than 65536 bytes");
    }

    @Test
    void halfALineWaitsForItsRest() throws IOException {
        province.write("a", lines("one") + line("tw"));
        assertThat(province.read()).isEqualTo(1);
        assertThat(province.read()).isZero();
        province.append("a", "o\n");
        assertThat(province.read()).isEqualTo(1);
        assertThat(province.messages()).containsExactly("one", "two");
    }

    @Test
    void halfALineThatCountedIsReplacedByTheWhole() throws IOException {
        province.write("a", "home_city=591&us");
        assertThat(province.readWhenQuiet()).isEqualTo(1);
        assertThat(province.rejections()).hasSize(1);
        province.append("a", "er_id=1&msisdn=2&sms_content=on");
        assertThat(province.readWhenQuiet()).isEqualTo(1);
        province.restart();
        province.append("a", "e\n" + lines("two"));
        assertThat(province.read()).isEqualTo(2);
        assertThat(province.messages()).containsExactly("one", "two");
        assertThat(province.rejections()).isEmpty();
    }

    @Test
    void aLateLineBreakDoesNotCountTheLineAgain() throws IOException {
        province.write("a", line("one"));
        assertThat(province.readWhenQuiet()).isEqualTo(1);
        province.append("a", "\r");
        assertThat(province.readWhenQuiet()).isZero();
        province.restart();
        province.append("a", "\njunk\n");
        assertThat(province.read()).isEqualTo(1);
        assertThat(province.messages()).containsExactly("one");
        assertThat(province.rejections()).containsExactly("a:2 home_city is missing");
    }

    @Test
    void aFileFromTheFutureBecomesQuietToo() throws IOException {
        Path file = province.write("a", line("one"));
        Files.setLastModifiedTime(file, FileTime.from(Instant.now().plus(Province.QUIET.multipliedBy(99))));
        assertThat(province.readWhenQuiet()).isEqualTo(1);
    }

    @Test
    void aSingleRunDoesNotWaitForEverForABusyFile() throws IOException {
        province.restartWith("UTF-8", false, true);
        int looks = 0;
        while (!province.reader.isExhausted() && looks++ < 99) {
            province.append("a", "x");
            Files.setLastModifiedTime(
                    province.folder.resolve("a"), FileTime.from(Instant.now().plus(Province.QUIET.multipliedBy(99))));
            assertThat(province.read()).isZero();
            province.pass(Province.QUIET.dividedBy(2));
        }
        assertThat(looks).as("two, and those of one quiet time").isEqualTo(4);
        assertThat(province.reader.unfinished())
                .containsExactly(province.folder.resolve("a").toString());
    }

    @Test
    void readsSubfoldersButNotHiddenFilesOrSecondLinks() throws IOException {
        Files.createDirectory(province.folder.resolve("monday"));
        Files.createSymbolicLink(province.folder.resolve("newest"), province.write("monday/a", lines("one")));
        province.write(".upload", lines("hidden"));
        province.read();
        assertThat(province.messages()).containsExactly("one");
    }

    @Test
    void aMissingFolderIsReportedAndAwaited() throws IOException {
        Files.delete(province.folder);
        province.read();
        assertThat(province.problems).singleElement().asString().contains(province.folder + ": it does not exist");
        Files.createDirectory(province.folder);
        province.write("a", lines("one"));
        assertThat(province.read()).isEqualTo(1);
    }
}
