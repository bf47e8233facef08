package org.apache.storm.spam.text;

import com.hankcs.algorithm.AhoCorasickDoubleArrayTrie;
import java.text.Normalizer;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds any of many keywords in one pass over a text, ignoring case. */
public final class Keywords {
    /** The width of the column for the keyword. */
    public static final int MAX_LENGTH = 255;

    private final AhoCorasickDoubleArrayTrie<String> automaton = new AhoCorasickDoubleArrayTrie<>();

    public Keywords(Collection<String> keywords) {
        Map<String, String> byFolded = new TreeMap<>();
        keywords.forEach(keyword -> byFolded.putIfAbsent(fold(keyword), keyword));
        automaton.build(byFolded);
    }

    /** The keyword that ends first in the text, as it was configured. */
    public @Nullable String firstIn(String text) {
        AhoCorasickDoubleArrayTrie.Hit<String> hit = automaton.findFirst(fold(text));
        return hit == null ? null : hit.value;
    }

    /** Upper case, because lower case depends on a letter's neighbours in Greek. */
    private static String fold(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC).toUpperCase(Locale.ROOT);
    }
}
