package org.apache.storm.guards;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.storm.Config;
import org.apache.storm.messaging.IConnection;
import org.apache.storm.messaging.IContext;
import org.apache.storm.messaging.TaskMessage;
import org.apache.storm.messaging.TransportFactory;
import org.apache.storm.utils.Utils;

/** A worker's real Netty server, and clients of it, with text in place of tuples. */
final class Transport implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofSeconds(30);
    static final String HOST = RawPeer.LOOPBACK.getHostAddress();

    final Queue<String> received = new ConcurrentLinkedQueue<>();
    final IConnection server;

    private final IContext context;
    private final List<IConnection> clients = new ArrayList<>();

    Transport(Map<String, Object> settings) {
        Map<String, Object> conf = Utils.readDefaultConfig();
        conf.put("storm.bind.address", HOST);
        conf.put(Config.TOPOLOGY_NAME, "guards");
        conf.put(Config.STORM_MESSAGING_NETTY_FLUSH_TIMEOUT_MS, 1000);
        conf.putAll(settings);
        context = TransportFactory.makeContext(conf, null);
        server = context.bind(
                "guards", 0, batch -> batch.forEach(each -> received.add(new String(each.message(), UTF_8))), null);
    }

    IConnection connect(int port) {
        IConnection client = context.connect("guards", HOST, port, new AtomicBoolean[0]);
        clients.add(client);
        return client;
    }

    static void send(IConnection client, String... texts) {
        client.send(List.of(texts).stream()
                .map(text -> new TaskMessage(1, text.getBytes(UTF_8)))
                .iterator());
    }

    /** Storm drops what is sent while there is no connection, so this keeps sending. */
    void assertDelivers(IConnection client, String text) {
        await().atMost(PATIENCE).pollInterval(Duration.ofMillis(10)).until(() -> {
            send(client, text);
            return received.contains(text);
        });
    }

    /** In the background, because Netty takes two seconds for each group of threads. */
    @Override
    public void close() {
        CompletableFuture.runAsync(() -> {
            clients.forEach(IConnection::close);
            context.term();
        });
    }
}
