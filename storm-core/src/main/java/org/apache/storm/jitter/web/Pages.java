package org.apache.storm.jitter.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import com.google.common.primitives.Ints;
import io.prometheus.metrics.expositionformats.ExpositionFormatWriter;
import io.prometheus.metrics.expositionformats.ExpositionFormats;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.MimeTypes;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.Fields;
import org.jspecify.annotations.Nullable;

/** Answers every request from memory: the page's files, its JSON, and {@code /metrics}. */
final class Pages extends Handler.Abstract {
    private static final List<String> FILES = List.of(
            "style.css",
            "icon.svg",
            "app.js",
            "cluster.js",
            "graph.js",
            "heat.js",
            "parts.js",
            "tasks.js",
            "topology.js");

    /** Even if a name did become markup, it could load and run nothing. */
    private static final String POLICY =
            "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

    /** More rows of the heat map than the page ever shows at once. */
    private static final int MAX_ROWS = 100;

    private final UiSettings settings;
    private final ClusterWatch watch;
    private final Map<String, Reply> files = new HashMap<>();
    private final ObjectMapper json = new ObjectMapper();
    private final ExpositionFormats formats = ExpositionFormats.init();

    Pages(UiSettings settings, ClusterWatch watch) throws IOException {
        this.settings = settings;
        this.watch = watch;
        files.put("/", file("storm-ui/index.html"));
        for (String name : FILES) {
            files.put("/" + name, file("storm-ui/" + name));
        }
        Properties d3 = new Properties();
        try (InputStream in = Resources.getResource("META-INF/maven/org.webjars.npm/d3/pom.properties")
                .openStream()) {
            d3.load(in);
        }
        files.put("/d3.js", file("META-INF/resources/webjars/d3/" + d3.getProperty("version") + "/dist/d3.min.js"));
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws IOException {
        Reply reply = replyTo(request);
        response.setStatus(reply.status);
        response.getHeaders()
                .put(HttpHeader.CONTENT_TYPE, reply.type)
                .put(HttpHeader.CACHE_CONTROL, "no-store")
                .put(HttpHeader.ALLOW, "GET, HEAD")
                .put("Content-Security-Policy", POLICY)
                .put("X-Content-Type-Options", "nosniff");
        response.write(true, reply.body.slice(), callback);
        return true;
    }

    private Reply replyTo(Request request) throws IOException {
        if (!settings.accepts(Request.getServerName(request))) {
            return text(HttpStatus.FORBIDDEN_403, "This page is on loopback, and answers only as " + settings.url());
        }
        if (!HttpMethod.GET.is(request.getMethod()) && !HttpMethod.HEAD.is(request.getMethod())) {
            return text(HttpStatus.METHOD_NOT_ALLOWED_405, "This page is read-only.");
        }
        String path = Request.getPathInContext(request);
        Fields query = Request.extractQueryParameters(request);
        Snapshot snapshot = watch.snapshot();
        Optional<Snapshot.Topology> topology = Api.find(snapshot, Objects.toString(query.getValue("topology"), ""));
        return switch (path) {
            case "/metrics" -> metrics(snapshot, request.getHeaders().get(HttpHeader.ACCEPT));
            case "/data/cluster" -> answer(snapshot, Optional.of(Api.overview(snapshot)));
            case "/data/topology" -> answer(snapshot, topology.map(it -> Api.detail(it, watch.now())));
            case "/data/history" ->
                answer(snapshot, topology.map(it -> it.history().of(tasks(query), watch.now())));
            default ->
                files.getOrDefault(
                        path,
                        text(HttpStatus.NOT_FOUND_404, "There is only / and /metrics, and no REST API of stock's."));
        };
    }

    private static List<Integer> tasks(Fields query) {
        return Splitter.on(',')
                .splitToStream(Objects.toString(query.getValue("tasks"), ""))
                .map(Ints::tryParse)
                .filter(Objects::nonNull)
                .limit(MAX_ROWS)
                .toList();
    }

    private Reply answer(Snapshot snapshot, Optional<?> data) throws IOException {
        Api.Answer answer = new Api.Answer(settings.title(), snapshot.away(), snapshot.lagSeconds(), data.orElse(null));
        return new Reply(HttpStatus.OK_200, "application/json", ByteBuffer.wrap(json.writeValueAsBytes(answer)));
    }

    private Reply metrics(Snapshot snapshot, @Nullable String accept) throws IOException {
        ExpositionFormatWriter writer = formats.findWriter(accept);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        writer.write(out, Exposition.of(snapshot));
        return new Reply(HttpStatus.OK_200, writer.getContentType(), ByteBuffer.wrap(out.toByteArray()));
    }

    private static Reply file(String resource) throws IOException {
        return new Reply(
                HttpStatus.OK_200,
                MimeTypes.DEFAULTS.getMimeByExtension(resource) + "; charset=utf-8",
                ByteBuffer.wrap(Resources.toByteArray(Resources.getResource(resource))));
    }

    private static Reply text(int status, String message) {
        return new Reply(status, "text/plain; charset=utf-8", UTF_8.encode(message + "\n"));
    }

    private record Reply(int status, String type, ByteBuffer body) {}
}
