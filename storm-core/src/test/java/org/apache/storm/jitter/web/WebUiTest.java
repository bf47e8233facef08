package org.apache.storm.jitter.web;

import static org.apache.storm.jitter.view.FakeNimbus.stalled;
import static org.apache.storm.jitter.view.FakeNimbus.task;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.http.HttpHost;
import org.apache.http.client.methods.CloseableHttpResponse;
import org.apache.http.impl.client.CloseableHttpClient;
import org.apache.http.impl.client.HttpClients;
import org.apache.http.message.BasicHttpRequest;
import org.apache.http.util.EntityUtils;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.jitter.view.FakeNimbus;
import org.apache.storm.jitter.view.NimbusLink;
import org.apache.storm.thrift.transport.TTransportException;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.Utils;
import org.eclipse.jetty.server.Server;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The real server on a free loopback port, with a clock and a Nimbus that the test moves. */
class WebUiTest {
    private final FakeNimbus nimbus = new FakeNimbus();
    private final NimbusClient.LocalOverride override = new NimbusClient.LocalOverride(nimbus.iface());
    private final CloseableHttpClient client = HttpClients.createMinimal();
    private volatile long now;
    private final ClusterWatch watch = new ClusterWatch(new NimbusLink(Utils.readDefaultConfig()), () -> now);
    private Server server;
    private String headers;

    @BeforeEach
    void start() throws Exception {
        server = WebUi.serve(onPort(0), watch);
    }

    @AfterEach
    void stop() throws Exception {
        client.close();
        server.stop();
        override.close();
    }

    @Test
    void viewersCostNimbusNothing() throws IOException {
        nimbus.worker(task(1, 50, 5));
        watch.poll();
        nimbus.calls.clear();
        for (int viewer = 0; viewer < 10; viewer++) {
            for (String path : List.of("/data/cluster", "/data/topology?topology=orders", "/metrics")) {
                assertThat(get(path)).startsWith("200 ").contains("orders");
            }
        }
        assertThat(nimbus.calls).isEmpty();
        now += 1000;
        watch.poll();
        assertThat(nimbus.calls).containsExactly("getClusterInfo", "getTopologyPageInfo");
    }

    @Test
    void metricsHaveOnlyCurrentFiguresAndNamesStayText() throws IOException {
        nimbus.bolt = "a\"} 1\nb";
        nimbus.worker(task(1, 50, 5), stalled(2, 0));
        nimbus.worker(9, 4, true, task(3, 50, 5));
        watch.poll();
        String labels = "{component=\"a\\\"} 1\\nb\",grouping=\"shuffle\",host=\"node0\",port=\"6700\",task=\"2\","
                + "topology=\"orders\"} ";
        List<String> lines = get("/metrics").lines().toList();
        assertThat(lines)
                .contains(
                        "storm_nimbus_up 1.0",
                        "storm_task_stall_seconds" + labels + "6.0",
                        "storm_task_share_ratio" + labels + "0.0",
                        "storm_task_received_tuples_total" + labels + "1000.0");
        assertThat(lines)
                .filteredOn(line -> line.contains("task=\"3\""))
                .map(line -> line.substring(0, line.indexOf('{')))
                .containsExactly("storm_task_report_age_seconds", "storm_task_state");
    }

    @Test
    void aNimbusThatFailsOrHangsIsAwayUntilItAnswers() throws IOException {
        nimbus.worker(task(1, 50, 5));
        watch.poll();
        List<String> whileHanging = new ArrayList<>();
        nimbus.hook = () -> {
            now += 6000;
            whileHanging.add(watch.snapshot().away());
            throw new TTransportException("timed out");
        };
        watch.poll();
        assertThat(whileHanging).containsExactly("Nimbus is away: no leader answers at localhost:6627.");
        assertThat(get("/data/cluster")).contains("Nimbus is away", "\"lagSeconds\":6");
        assertThat(get("/metrics")).contains("storm_nimbus_up 0.0").doesNotContain("orders");
        nimbus.hook = () -> {};
        watch.poll();
        assertThat(get("/data/cluster")).contains("\"away\":null");
    }

    @Test
    void aForbiddenTopologyIsNamedAndRarelyAskedFor() throws IOException {
        nimbus.hook = () -> {
            throw new AuthorizationException("no");
        };
        for (; now < 10_000; now += 1000) {
            watch.poll();
        }
        assertThat(get("/data/cluster")).contains("does not allow", "\"away\":null");
        assertThat(nimbus.calls)
                .filteredOn(call -> !call.equals("getClusterInfo"))
                .hasSize(1);
    }

    @Test
    void itServesItsOwnFilesToItsOwnNamesAndChangesNothing() throws IOException {
        assertThat(request("GET", "/", "localhost:1234")).startsWith("200 <!DOCTYPE html>");
        assertThat(request("GET", "/d3.js", "[::1]")).startsWith("200 ");
        assertThat(request("GET", "/metrics", "other.example")).startsWith("403 ");
        assertThat(request("GET", "/", "127.0.0.1.example")).startsWith("403 ");
        assertThat(request("DELETE", "/data/cluster", "localhost")).startsWith("405 ");
        assertThat(get("/defaults.yaml")).startsWith("404 ");
        assertThat(get("/data/history?topology=none&tasks=x,1")).contains("\"data\":null");
    }

    @Test
    void noSettingIsServedAndNoOtherSiteMayRead() throws IOException {
        nimbus.conf = "{\"database.login\": \"open-sesame\"}";
        nimbus.worker(task(1, 50, 5));
        watch.poll();
        for (String path : List.of("/data/cluster?", "/data/topology?topology=orders&", "/metrics?")) {
            assertThat(get(path + "callback=wrap")).contains("orders").doesNotContain("sesame", "wrap");
            assertThat(headers).contains("default-src 'self'", "nosniff").doesNotContain("Access-Control");
        }
    }

    @Test
    void aBusyPortIsNamed() {
        int port = server.getURI().getPort();
        assertThatThrownBy(() -> WebUi.serve(onPort(port), watch))
                .hasMessageContainingAll("127.0.0.1:" + port, "in use", "ui.port");
    }

    private static UiSettings onPort(int port) {
        return new UiSettings("127.0.0.1", InetAddress.getLoopbackAddress(), port, "title");
    }

    private String get(String path) throws IOException {
        return request("GET", path, "127.0.0.1");
    }

    private String request(String method, String path, String host) throws IOException {
        BasicHttpRequest request = new BasicHttpRequest(method, path);
        request.setHeader("Host", host);
        HttpHost target =
                new HttpHost(InetAddress.getLoopbackAddress(), server.getURI().getPort());
        try (CloseableHttpResponse response = client.execute(target, request)) {
            headers = Arrays.toString(response.getAllHeaders());
            return response.getStatusLine().getStatusCode() + " " + EntityUtils.toString(response.getEntity());
        }
    }
}
