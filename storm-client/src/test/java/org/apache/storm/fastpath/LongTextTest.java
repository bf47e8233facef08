package org.apache.storm.fastpath;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** {@link TextOutput} and {@link TextInput} against Kryo's own classes. */
class LongTextTest {
    private static final int[] LENGTHS = {0, 1, 32, TextOutput.LONG_TEXT, TextOutput.PIECE, 3 * TextOutput.PIECE};

    /** The edges of ASCII, Latin-1 and longer forms, and both halves of a surrogate pair. */
    private static final char[] ODD = {0, '?', 0x7F, 0x80, 0xFF, 0x7FF, 0x800, 0xD83D, 0xDE00, 0xFFFD};

    @Property(tries = 300, seed = "1889")
    void theBytesAndTheTextsAreTheSame(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<String> texts = new ArrayList<>();
        Output stock = new Output(16, -1);
        Output ours = new TextOutput(16, -1);
        for (int i = 0; i < 10; i++) {
            texts.add(random.nextInt(20) == 0 ? null : text(random));
            stock.writeString(texts.getLast());
            ours.writeString(texts.getLast());
        }
        assertThat(ours.toBytes()).isEqualTo(stock.toBytes());

        Input in = new TextInput();
        in.setBuffer(stock.toBytes());
        texts.forEach(text -> assertThat(in.readString()).isEqualTo(text));
        assertThat(in.position()).isEqualTo(in.limit());
    }

    @Test
    void aTextThatIsCutShortIsRefused() {
        Output out = new Output(2000);
        out.writeString("x".repeat(1000));
        Input in = new TextInput();
        in.setBuffer(Arrays.copyOf(out.toBytes(), 500));
        assertThatThrownBy(in::readString).isInstanceOf(KryoException.class);
    }

    private static String text(SplittableRandom random) {
        char[] chars = new char[Math.max(0, LENGTHS[random.nextInt(LENGTHS.length)] + random.nextInt(-1, 2))];
        for (int i = 0; i < chars.length; i++) {
            chars[i] = (char) random.nextInt(0x80);
        }
        for (int odd = chars.length == 0 ? 0 : random.nextInt(3); odd > 0; odd--) {
            chars[random.nextBoolean() ? chars.length - 1 : random.nextInt(chars.length)] =
                    ODD[random.nextInt(ODD.length)];
        }
        return new String(chars);
    }
}
