package org.apache.storm.perf.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.storm.perf.topology.Tally;

/** Writes the results as Markdown tables and as JSON. */
final class Report {
    private final List<Check> checks;
    private final Results results;
    private final Map<Suite, List<Map<String, Object>>> offCluster = new LinkedHashMap<>();

    Report(List<Check> checks, Results results) {
        this.checks = checks;
        this.results = results;
    }

    /** Adds the rows of a suite that needs no cluster. */
    void add(Suite suite, List<Map<String, Object>> rows) {
        offCluster.put(suite, rows);
    }

    void write(Path folder) throws IOException {
        Files.createDirectories(folder);
        Files.writeString(folder.resolve("results.md"), markdown());
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("checks", checks.stream().map(this::json).toList());
        offCluster.forEach((suite, rows) -> json.put(suite.name(), rows));
        new ObjectMapper()
                .writerWithDefaultPrettyPrinter()
                .writeValue(folder.resolve("results.json").toFile(), json);
    }

    String markdown() {
        StringBuilder text = new StringBuilder();
        Map<String, List<Map<String, Object>>> tables = checks.stream()
                .collect(Collectors.groupingBy(
                        check -> check.suite().title + ": " + check.figure().unit,
                        LinkedHashMap::new,
                        Collectors.mapping(this::row, Collectors.toList())));
        offCluster.forEach((suite, rows) -> tables.put(suite.title, rows));
        tables.forEach((title, rows) -> {
            text.append("### ").append(title).append("\n\n");
            line(text, List.copyOf(rows.get(0).keySet()));
            line(text, Collections.nCopies(rows.get(0).size(), "---"));
            rows.forEach(row -> line(text, List.copyOf(row.values())));
            text.append('\n');
        });
        return text.toString();
    }

    private Map<String, Object> row(Check check) {
        Map<String, Object> row = new LinkedHashMap<>();
        row.put("case", check.name());
        check.contenders().forEach(contender -> row.put(contender.name(), cell(check, contender)));
        row.put(check.figure().scoreName, results.score(check));
        row.put("target", (check.figure().higherScoreIsBetter ? "≥ " : "≤ ") + number(check.target()));
        row.put("met", Double.isNaN(results.score(check)) ? "–" : results.isMet(check) ? "yes" : "**no**");
        return row;
    }

    /** The median, then the range if there were several runs. A plus marks a lower bound. */
    private String cell(Check check, Contender contender) {
        DoubleSummaryStatistics values =
                Arrays.stream(results.values(check, contender)).summaryStatistics();
        List<Tally> runs = results.of(contender);
        boolean cutOff = check.figure() == Figure.P99 && runs.stream().anyMatch(run -> run.get(Tally.UNFINISHED) > 0);
        long lost = runs.stream().mapToLong(Tally::lost).sum();
        return number(results.median(check, contender))
                + (cutOff ? "+" : "")
                + (values.getCount() > 1 ? " (" + number(values.getMin()) + "–" + number(values.getMax()) + ")" : "")
                + (lost != 0 ? ", " + lost + " lost" : "");
    }

    private Map<String, Object> json(Check check) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("suite", check.suite());
        json.put("case", check.name());
        json.put("unit", check.figure().unit);
        json.put("score", results.score(check));
        json.put("target", check.target());
        json.put("met", results.isMet(check));
        for (Contender contender : check.contenders()) {
            List<Map<String, Object>> runs = new ArrayList<>();
            for (Tally tally : results.of(contender)) {
                Map<String, Object> run = new LinkedHashMap<>(tally.counts());
                run.put("value", check.figure().value.applyAsDouble(contender.trial(), tally));
                for (double percentile : new double[] {50, 90, 99, 99.9, 100}) {
                    run.put("p" + number(percentile) + "Millis", tally.millisAt(percentile));
                }
                runs.add(run);
            }
            json.put(contender.name(), Map.of("trial", contender.trial(), "runs", runs));
        }
        return json;
    }

    private static void line(StringBuilder text, List<?> cells) {
        text.append(cells.stream()
                .map(cell -> cell instanceof Double value ? number(value) : cell.toString())
                .collect(Collectors.joining(" | ", "| ", " |\n")));
    }

    private static String number(double value) {
        return Double.isFinite(value)
                ? new BigDecimal(value, new MathContext(3)).stripTrailingZeros().toPlainString()
                : "–";
    }
}
