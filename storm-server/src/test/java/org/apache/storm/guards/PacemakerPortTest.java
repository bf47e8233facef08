package org.apache.storm.guards;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.storm.generated.HBServerMessageType.CONTROL_MESSAGE;
import static org.apache.storm.generated.HBServerMessageType.GET_PULSE;
import static org.apache.storm.generated.HBServerMessageType.NOT_AUTHORIZED;
import static org.apache.storm.generated.HBServerMessageType.SASL_MESSAGE_TOKEN;
import static org.apache.storm.generated.HBServerMessageType.SEND_PULSE;
import static org.apache.storm.generated.HBServerMessageType.SEND_PULSE_RESPONSE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.DaemonConfig;
import org.apache.storm.generated.HBMessage;
import org.apache.storm.generated.HBMessageData;
import org.apache.storm.generated.HBPulse;
import org.apache.storm.generated.HBServerMessageType;
import org.apache.storm.metric.StormMetricsRegistry;
import org.apache.storm.pacemaker.Pacemaker;
import org.apache.storm.pacemaker.PacemakerClient;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Two real Pacemakers, one open and one with a digest. On stock Storm most of these frames end the JVM. */
class PacemakerPortTest {
    private static final List<Map<String, Object>> SERVERS = new ArrayList<>();
    private static final List<PacemakerClient> CLIENTS = new ArrayList<>();

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        Path jaas = Files.writeString(
                folder.resolve("jaas.conf"), "PacemakerDigest { none required username=\"a\" password=\"b\"; };");
        for (String method : List.of("NONE", "DIGEST")) {
            Map<String, Object> conf = Utils.readDefaultConfig();
            conf.put("storm.bind.address", Transport.HOST);
            conf.put("java.security.auth.login.config", jaas.toString());
            conf.put(Config.PACEMAKER_PORT, RawPeer.freePort());
            conf.put(Config.PACEMAKER_AUTH_METHOD, method);
            conf.put(DaemonConfig.PACEMAKER_MAX_THREADS, 1);
            Method launch = Pacemaker.class.getDeclaredMethod("launchServer");
            launch.setAccessible(true);
            launch.invoke(new Pacemaker(conf, new StormMetricsRegistry()));
            SERVERS.add(conf);
            CLIENTS.add(new PacemakerClient(conf, Transport.HOST));
        }
    }

    static List<Named<byte[]>> frames() {
        return List.of(
                named("a health check", "GET / HTTP/1.1\r\n\r\n".getBytes(UTF_8)),
                named("not Thrift", framed("hello".getBytes(UTF_8))),
                named("empty", framed(new byte[0])),
                named("nested without end", framed(HexFormat.of().parseHex("0c0009".repeat(100_000)))),
                named("a request without data", message(GET_PULSE, null)),
                named("a pulse without details", message(SEND_PULSE, HBMessageData.pulse(pulse(null)))),
                named("a response", message(NOT_AUTHORIZED, HBMessageData.path("/a"))),
                named("a control message", message(CONTROL_MESSAGE, blob(new byte[] {-1, 56}))),
                named("an unknown control message", message(CONTROL_MESSAGE, blob(new byte[] {0, 1}))),
                named(
                        "a token with a false length",
                        message(SASL_MESSAGE_TOKEN, blob(RawPeer.header(-500, Integer.MAX_VALUE)))),
                named("a long token", message(SASL_MESSAGE_TOKEN, blob(RawPeer.frame(-500, new byte[65_537])))));
    }

    @ParameterizedTest
    @MethodSource("frames")
    void aBadFrameClosesItsConnectionAndPulsesGoOn(byte[] frame) throws Exception {
        for (int i = 0; i < SERVERS.size(); i++) {
            try (RawPeer peer = new RawPeer((int) SERVERS.get(i).get(Config.PACEMAKER_PORT))) {
                peer.send(frame).assertClosedByServer();
            }
            HBPulse pulse = pulse(frame);
            PacemakerClient client = CLIENTS.get(i);
            assertThat(client.send(new HBMessage(SEND_PULSE, HBMessageData.pulse(pulse)))
                            .get_type())
                    .isEqualTo(SEND_PULSE_RESPONSE);
            assertThat(client.send(new HBMessage(GET_PULSE, HBMessageData.path("/beat")))
                            .get_data()
                            .get_pulse())
                    .isEqualTo(pulse);
        }
    }

    private static HBPulse pulse(byte[] details) {
        HBPulse pulse = new HBPulse();
        pulse.set_id("/beat");
        pulse.set_details(details);
        return pulse;
    }

    private static HBMessageData blob(byte[] bytes) {
        return HBMessageData.message_blob(bytes);
    }

    private static byte[] message(HBServerMessageType type, HBMessageData data) {
        return framed(Utils.thriftSerialize(new HBMessage(type, data)));
    }

    private static byte[] framed(byte[] bytes) {
        return ByteBuffer.allocate(4 + bytes.length)
                .putInt(bytes.length)
                .put(bytes)
                .array();
    }
}
