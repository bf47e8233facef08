package org.apache.storm.spam.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class ExactlyOnceTest {
    private static final List<String> BREAKS = List.of("\n", "\r\n", "\r", "\n\n");

    /** The writer pauses at any byte, blocks are replayed and acked in any order, and the reader is killed. */
    @Property(seed = "1", tries = 60, shrinking = ShrinkingMode.OFF)
    void theRowsAreTheFileWhateverHappensOnTheWay(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        List<String> messages = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < 40; i++) {
            messages.add("发票" + random.nextInt(3));
            text.append(Province.line(messages.get(i))).append(BREAKS.get(random.nextInt(BREAKS.size())));
        }
        byte[] bytes = text.toString().getBytes(UTF_8);
        try (Province province = new Province()) {
            province.write("0", "");
            List<Delivery> pending = new ArrayList<>();
            int name = 0;
            for (int written = 0; written < bytes.length; ) {
                switch (random.nextInt(10)) {
                    case 0, 1 -> {
                        int end = Math.min(bytes.length, written + random.nextInt(random.nextBoolean() ? 4 : 600));
                        Files.write(
                                province.folder.resolve("" + name), Arrays.copyOfRange(bytes, written, end), APPEND);
                        written = end;
                    }
                    case 2, 3 -> pending.addAll(province.take());
                    case 4 -> province.pass(Province.QUIET);
                    case 5 -> province.rename("" + name, "" + ++name);
                    case 6 -> {
                        province.restart();
                        pending.clear();
                    }
                    default -> storeSome(province, pending, random);
                }
            }
            province.restart();
            province.readWhenQuiet();
            assertThat(province.column("CONCAT(LPAD(line_number, 3), sms_content)", "RubbishUsers").stream()
                            .sorted()
                            .map(row -> row.substring(3)))
                    .containsExactlyElementsOf(messages);
            assertThat(province.rejections()).isEmpty();
        }
    }

    private static void storeSome(Province province, List<Delivery> pending, Random random) {
        while (!pending.isEmpty() && random.nextInt(4) > 0) {
            int index = random.nextInt(pending.size());
            province.store(pending.get(index));
            if (random.nextBoolean()) {
                pending.remove(index).acked();
            }
        }
        province.reader.saveProgress();
    }
}
