package org.apache.storm.spam.files;

import static org.apache.storm.spam.files.Province.lines;
import static org.apache.storm.spam.files.Province.many;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.apache.storm.spam.store.DatabaseException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which file is which. Where a test takes a flag, it says whether the reader was down when the folder changed. */
class FileIdentityTest {
    @AutoClose
    private final Province province = new Province();

    FileIdentityTest() throws IOException {}

    private int readAgain(boolean restart) {
        if (restart) {
            province.restart();
        }
        return province.readWhenQuiet();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void equalLinesAndEqualFilesAreAllMessages(boolean restart) throws IOException {
        province.write("a", lines("same", "same"));
        province.read();
        province.write("b", lines("same", "same"));
        province.append("a", lines("same"));
        assertThat(readAgain(restart)).isEqualTo(3);
        assertThat(readAgain(restart)).isZero();
        assertThat(province.messages()).hasSize(5);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRotatedFileGoesOnAndItsSuccessorIsNew(boolean restart) throws IOException {
        province.write("a", lines("one"));
        province.read();
        province.append("a", lines("two"));
        province.rename("a", "a.1");
        province.write("a", lines("one"));
        assertThat(readAgain(restart)).isEqualTo(2);
        assertThat(province.messages()).containsExactlyInAnyOrder("one", "two", "one");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFileReplacedByOtherContentIsNew(boolean restart) throws IOException {
        Path file = province.write("a", lines("same", "old"));
        FileTime time = Files.getLastModifiedTime(file);
        province.read();
        Files.setLastModifiedTime(province.write(".new", lines("same", "new")), time);
        province.rename(".new", "a");
        assertThat(readAgain(restart)).isEqualTo(2);
        province.write("a", lines("same", "overwritten", "longer"));
        assertThat(readAgain(restart)).isEqualTo(3);
        province.write("a", lines("short"));
        assertThat(readAgain(restart)).isEqualTo(1);
        assertThat(province.messages()).hasSize(8);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFileReplacedByALongerSelfAddsOnlyTheRest(boolean restart) throws IOException {
        province.write("a", lines("one"));
        province.read();
        province.write(".new", lines("one", "two"));
        province.rename(".new", "a");
        assertThat(readAgain(restart)).isEqualTo(1);
        assertThat(province.messages()).containsExactly("one", "two");
    }

    @Test
    void aSlowCopyOverItsOlderSelfIsAwaited() throws IOException {
        String text = many("m", 200);
        province.write("a", text);
        province.read();
        for (int length : new int[] {0, 0, 0, 100, 5000}) {
            province.write("a", text.substring(0, length));
            assertThat(province.read()).isZero();
        }
        province.write("a", text + lines("more"));
        assertThat(province.read()).isEqualTo(1);
    }

    @Test
    void oneByteChangedFarFromBothEndsIsNoticed() throws IOException {
        province.restartWith("UTF-8", false, false);
        String padding = (" ".repeat(999) + "\n").repeat(200);
        province.write("a", padding + lines("old") + padding);
        province.read();
        province.write("a", padding + lines("new") + padding + "\n");
        readAgain(true);
        assertThat(province.messages()).containsExactlyInAnyOrder("old", "new");
    }

    @Test
    void aFileOverwrittenWhileItIsReadIsNotMixedWithItsSuccessor() throws IOException {
        province.restartWith("UTF-8", false, false);
        String padding = (" ".repeat(9999) + "\n").repeat(150);
        province.write("a", lines("old") + padding + lines("end"));
        province.pass(Pace.INTERVAL);
        Delivery first = province.reader.next();
        province.store(first);
        first.acked();
        province.write("a", lines("newer") + padding + lines("end"));
        province.readWhenQuiet();
        assertThat(province.messages()).containsExactlyInAnyOrder("old", "newer", "end");
    }

    @Test
    void aFileThatWentAndCameBackAsACopyIsKnown() throws IOException {
        Path file = province.write("a", many("m", 100));
        province.read();
        Files.delete(file);
        readAgain(false);
        province.write("b", many("m", 101));
        assertThat(readAgain(true)).isEqualTo(1);
    }

    @Test
    void aShortFileLikeOneThatHasGoneIsNew() throws IOException {
        Path file = Files.setLastModifiedTime(province.write("a", lines("same")), FileTime.fromMillis(0));
        province.read();
        Files.delete(file);
        readAgain(false);
        province.write("b", lines("same"));
        assertThat(readAgain(false)).isEqualTo(1);
    }

    @Test
    void linesStoredButNeverAckedDoNotHideThoseOfAReplacement() throws IOException {
        province.write("a", lines("old"));
        province.take().forEach(province::store);
        province.write("a", lines("new"));
        readAgain(true);
        assertThat(province.messages()).containsExactlyInAnyOrder("old", "new");
    }

    @Test
    void progressStopsAtTheFirstBlockThatIsNotAcked() throws IOException {
        province.write("a", many("m", 21));
        List<Delivery> blocks = province.take();
        for (Delivery block : List.of(blocks.get(2), blocks.get(0))) {
            province.store(block);
            block.acked();
        }
        province.reader.saveProgress();
        assertThat(readAgain(true)).isEqualTo(14);
        assertThat(province.messages()).hasSize(21).doesNotHaveDuplicates();
    }

    @Test
    void ofTwoReadersOnlyOneGivesAFileItsId() throws IOException {
        try (FolderReader other = province.newReader()) {
            province.write("a", lines("one"));
            assertThat(province.read()).isEqualTo(1);
            assertThatThrownBy(other::next)
                    .isInstanceOf(DatabaseException.class)
                    .hasMessageContaining("another reader");
        }
        assertThat(readAgain(true)).isZero();
    }
}
