package org.apache.storm.command;

import java.util.List;
import java.util.Set;

/** Columns for a terminal. */
final class TextTable {
    private TextTable() {}

    /** All rows have the same length. The columns in {@code numeric} are aligned to the right. */
    static String of(List<List<String>> rows, Set<Integer> numeric) {
        int[] widths = new int[rows.get(0).size()];
        for (List<String> row : rows) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(widths[i], row.get(i).length());
            }
        }
        StringBuilder text = new StringBuilder();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < widths.length; i++) {
                String cell = plain(row.get(i));
                String padding = " ".repeat(widths[i] - cell.length());
                line.append(numeric.contains(i) ? padding + cell : cell + padding)
                        .append("  ");
            }
            text.append(line.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }

    /** A topology chooses its names and can forge its version: none of them may drive the terminal. */
    static String plain(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cf}]", "?");
    }
}
