package org.apache.storm.it;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Asks a running Prometheus. */
record Prometheus(int port) {
    static final ObjectMapper JSON = new ObjectMapper();

    /** The labels of each series in the answer. */
    List<JsonNode> query(String expression) throws IOException {
        String url = "http://127.0.0.1:" + port + "/api/v1/query?query=" + URLEncoder.encode(expression, UTF_8);
        try (InputStream answer = URI.create(url).toURL().openStream()) {
            return JSON.readTree(answer).findValues("metric");
        }
    }

    /** Each as TOPOLOGY/TASK. */
    List<String> firing(String alert) throws IOException {
        return query("ALERTS{alertstate='firing', alertname='" + alert + "'}").stream()
                .map(labels -> labels.get("topology").asText() + "/"
                        + labels.get("task").asText())
                .toList();
    }

    /** The queries of all panels and variables, as Grafana sends them when every variable is All. */
    static List<String> dashboardQueries() throws IOException {
        List<String> queries = new ArrayList<>();
        try (Stream<Path> files = Files.list(Shell.DISTRIBUTION.resolve("dev-tools/grafana/dashboards"))) {
            for (Path file : files.toList()) {
                JsonNode dashboard = JSON.readTree(file.toFile());
                queries.addAll(dashboard.findValuesAsText("expr"));
                dashboard.findValuesAsText("query").stream()
                        .filter(query -> query.startsWith("label_values"))
                        .forEach(query -> queries.add(query.replaceFirst("label_values\\((.*), \\w+\\)", "$1")));
            }
        }
        return queries.stream().map(query -> query.replaceAll("\\$\\w+", ".*")).toList();
    }
}
