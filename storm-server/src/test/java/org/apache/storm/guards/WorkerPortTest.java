package org.apache.storm.guards;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.storm.guards.RawPeer.frame;
import static org.apache.storm.guards.RawPeer.header;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatRuntimeException;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.messaging.IConnection;
import org.apache.storm.serialization.KryoValuesSerializer;
import org.apache.storm.utils.Utils;
import org.apache.storm.validation.ConfigValidation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The frames that a worker's port takes (CVE-2026-82435). */
class WorkerPortTest {
    private static final String LIMIT = "storm.messaging.netty.max.frame.bytes";
    private static final int MEBIBYTE = 1 << 20;
    private static final int TOKEN = -500;
    private static final int BACK_PRESSURE = -600;
    private static final byte[] BEGIN_HANDSHAKE = {-1, 54};
    private static final Map<String, Object> AUTHENTICATED = Map.of(
            Config.STORM_MESSAGING_NETTY_AUTHENTICATION,
            true,
            Config.STORM_ZOOKEEPER_TOPOLOGY_AUTH_PAYLOAD,
            "user:secret");

    @ParameterizedTest
    @CsvSource({"1, 134217729", "1, -1", "0, 10", "-1, 10", "-500, 10", "-600, 10"})
    void aHeaderThatNoWorkerSendsClosesItsConnectionAlone(int code, int length) throws IOException {
        try (Transport open = new Transport(Map.of());
                RawPeer good = new RawPeer(open.server.getPort());
                RawPeer bad = new RawPeer(open.server.getPort())) {
            bad.send(frame(1, "before".getBytes(UTF_8))).send(header(code, length));
            bad.assertClosedByServer();
            good.send(frame(1, "after".getBytes(UTF_8)));
            await().atMost(Transport.PATIENCE).until(() -> open.received.contains("after"));
            assertThat(open.received).containsExactly("before", "after");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "false, 1, 10",
        "false, " + BACK_PRESSURE + ", 10",
        "true, " + BACK_PRESSURE + ", 10",
        "true, " + TOKEN + ", 65537",
        "true, 1, 134217729"
    })
    void beforeTheHandshakeEndsOnlyItsOwnSmallFramesAreAwaited(boolean begun, int code, int length) throws IOException {
        try (Transport secured = new Transport(AUTHENTICATED);
                RawPeer peer = new RawPeer(secured.server.getPort())) {
            peer.send(begun ? BEGIN_HANDSHAKE : new byte[0]).send(header(code, length));
            peer.assertClosedByServer();
            secured.assertDelivers(secured.connect(secured.server.getPort()), "authenticated");
        }
    }

    /** Storm's client, stock or ours, sends without waiting for the handshake. */
    @Test
    @Compatible
    void aTupleDuringTheHandshakeIsDroppedAndTheHandshakeGoesOn() throws IOException {
        try (Transport secured = new Transport(AUTHENTICATED);
                RawPeer peer = new RawPeer(secured.server.getPort())) {
            peer.send(BEGIN_HANDSHAKE).send(frame(1, new byte[MEBIBYTE]));
            assertThat(peer.input().readShort()).isEqualTo((short) TOKEN);

            IConnection busy = secured.connect(secured.server.getPort());
            long limit = System.nanoTime() + Transport.PATIENCE.toNanos();
            while (secured.received.isEmpty() && System.nanoTime() < limit) {
                Transport.send(busy, "busy");
                secured.server.sendLoadMetrics(new HashMap<>(Map.of(1, 0.5)));
                Utils.sleepNoSimulation(1);
            }
            assertThat(secured.received).isNotEmpty().containsOnly("busy");
        }
    }

    @Test
    void aSenderDropsATupleThatIsTooLongAloneAndNamesTheSetting() {
        try (Transport small = new Transport(Map.of(LIMIT, MEBIBYTE));
                CapturedLog log = new CapturedLog()) {
            IConnection client = small.connect(small.server.getPort());
            small.assertDelivers(client, "ready");
            Transport.send(client, "x".repeat(MEBIBYTE + 1), "y".repeat(MEBIBYTE), "last");
            await().atMost(Transport.PATIENCE).until(() -> small.received.contains("last"));
            assertThat(small.received).map(String::length).contains(MEBIBYTE).doesNotContain(MEBIBYTE + 1);
            assertThat(log.text()).containsOnlyOnce(LIMIT);
        }
    }

    @Test
    void aLimitThatIsNoSizeIsRefusedAtSubmission() {
        assertThatRuntimeException()
                .isThrownBy(() -> ConfigValidation.validateTopoConf(Map.of(LIMIT, "64m")))
                .withMessageContaining(LIMIT + " must be a number of bytes");
    }

    @Test
    void aLoadThatIsNoNumberDoesNotReachTheWorkersTimer() throws IOException {
        KryoValuesSerializer kryo = new KryoValuesSerializer(Utils.readDefaultConfig());
        try (Transport transport = new Transport(Map.of());
                CapturedLog log = new CapturedLog();
                ServerSocket other = new ServerSocket(0, 1, RawPeer.LOOPBACK)) {
            IConnection client = transport.connect(other.getLocalPort());
            try (Socket socket = other.accept()) {
                socket.getOutputStream().write(frame(-1, kryo.serialize(List.of(new HashMap<>(Map.of(1, "high"))))));
                await().atMost(Transport.PATIENCE).until(() -> {
                    assertThat(client.getLoad(List.of(1))).isEmpty();
                    return log.text().contains(":" + other.getLocalPort() + " failed");
                });
            }
        }
    }
}
