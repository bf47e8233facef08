package org.apache.storm.spam.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class KeywordsTest {
    @Test
    void ignoresCaseAndComposition() {
        Keywords keywords = new Keywords(List.of("Bad", "发票", "🎰", "caf\u00e9", "οδος"));
        assertThat(keywords.firstIn("too bAD!")).isEqualTo("Bad");
        assertThat(keywords.firstIn("代开发票")).isEqualTo("发票");
        assertThat(keywords.firstIn("win 🎰")).isEqualTo("🎰");
        assertThat(keywords.firstIn("CAFE\u0301")).isEqualTo("caf\u00e9");
        assertThat(keywords.firstIn("ΟΔΟΣΑ")).isEqualTo("οδος");
        assertThat(keywords.firstIn("b a d 🎂")).isNull();
    }

    @Test
    void findsEachOfTenThousandAndBearsEveryCharacter() {
        List<String> words = IntStream.range(0, 10_000)
                .mapToObj(i -> (char) (0x4e00 + i) + "w" + i + ";")
                .toList();
        Keywords keywords = new Keywords(words);
        assertThat(words).allMatch(word -> word.equals(keywords.firstIn("x" + word + "y")));
        assertThat(IntStream.rangeClosed(0, Character.MAX_VALUE))
                .allMatch(c -> keywords.firstIn((char) c.intValue() + "\uffff" + (char) c.intValue()) == null);
    }

    @Property(seed = "1", tries = 60)
    void agreesWithSearchingForEachInTurn(
            @ForAll @Size(min = 1, max = 5)
                    List<@Chars({'a', 'B', 'b', '票'}) @StringLength(min = 1, max = 4) String> words,
            @ForAll @Size(30) List<@Chars({'a', 'A', 'b', '票', '\0', '\uffff'}) @StringLength(max = 12) String> texts) {
        Keywords keywords = new Keywords(words);
        for (String text : texts) {
            boolean expected = words.stream()
                    .anyMatch(word -> text.toLowerCase(Locale.ROOT).contains(word.toLowerCase(Locale.ROOT)));
            assertThat(keywords.firstIn(text) != null).as(text).isEqualTo(expected);
        }
    }
}
