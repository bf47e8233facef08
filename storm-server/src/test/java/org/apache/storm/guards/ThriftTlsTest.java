package org.apache.storm.guards;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.OutputStream;
import java.lang.reflect.Proxy;
import java.math.BigInteger;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.Principal;
import java.security.cert.Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLServerSocket;
import javax.security.auth.x500.X500Principal;
import org.apache.storm.Config;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.security.auth.ReqContext;
import org.apache.storm.security.auth.ThriftClient;
import org.apache.storm.security.auth.ThriftConnectionType;
import org.apache.storm.security.auth.ThriftServer;
import org.apache.storm.security.auth.tls.ReloadableTsslTransportFactory;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.protocol.TBinaryProtocol;
import org.apache.storm.thrift.transport.TTransportException;
import org.apache.storm.utils.ConfigUtils;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who a caller on Nimbus's TLS port is. The server answers with the name that it gave the caller. */
class ThriftTlsTest {
    private static final String PASSWORD = "password";
    private static final String ALICE = "CN=alice, O=Example";

    @TempDir
    static Path folder;

    private static Path keys;

    private ThriftServer server;

    /** One certificate serves as the server's, as the client's, and as all that both trust. */
    @BeforeAll
    static void makeKeys() throws Exception {
        KeyPair pair = KeyPairGenerator.getInstance("EC").generateKeyPair();
        X500Principal name = new X500Principal(ALICE);
        Date from = Date.from(Instant.now().minus(Duration.ofDays(1)));
        Date until = Date.from(Instant.now().plus(Duration.ofDays(1)));
        Certificate certificate = new JcaX509CertificateConverter()
                .getCertificate(
                        new JcaX509v3CertificateBuilder(name, BigInteger.ONE, from, until, name, pair.getPublic())
                                .build(new JcaContentSignerBuilder("SHA256withECDSA").build(pair.getPrivate())));
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry("alice", pair.getPrivate(), PASSWORD.toCharArray(), new Certificate[] {certificate});
        keys = folder.resolve("keys.jks");
        try (OutputStream out = Files.newOutputStream(keys)) {
            store.store(out, PASSWORD.toCharArray());
        }
    }

    @AfterEach
    void stop() {
        if (server != null) {
            server.stop();
        }
    }

    @Test
    void aRequiredCertificateIsDemanded() throws Exception {
        try (SSLServerSocket socket = (SSLServerSocket) ReloadableTsslTransportFactory.getServerSocket(
                        0, 0, InetAddress.getLoopbackAddress(), ThriftConnectionType.NIMBUS_TLS, conf(true))
                .getServerSocket()) {
            assertThat(socket.getNeedClientAuth()).isTrue();
        }
    }

    @Test
    void onlyACallerWithACertificateIsServed() throws Exception {
        serve(true);

        assertThatThrownBy(() -> nameGiven(false)).isInstanceOf(TTransportException.class);
        assertThat(nameGiven(true)).isEqualTo(ALICE);
    }

    @Test
    void whereNoneIsRequiredTheCallerIsNobody() throws Exception {
        serve(false);

        assertThat(nameGiven(false)).isEqualTo("null");
    }

    private void serve(boolean certificateRequired) {
        Nimbus.Iface namer = (Nimbus.Iface) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Nimbus.Iface.class}, (proxy, method, arguments) -> {
                    Principal caller = ReqContext.context().principal();
                    return caller == null ? "null" : caller.getName();
                });
        server = new ThriftServer(
                conf(certificateRequired), new Nimbus.Processor<>(namer), ThriftConnectionType.NIMBUS_TLS);
        new Thread(server::serve).start();
        await().until(server::isServing);
    }

    private String nameGiven(boolean withCertificate) throws TException {
        try (ThriftClient client = new ThriftClient(
                conf(withCertificate), ThriftConnectionType.NIMBUS_TLS, TestNimbus.HOST, server.getPort(), null)) {
            return new Nimbus.Client(new TBinaryProtocol(client.transport())).getNimbusConf();
        }
    }

    private static Map<String, Object> conf(boolean clientCertificate) {
        Map<String, Object> conf = ConfigUtils.readStormConfig();
        conf.put("storm.bind.address", TestNimbus.HOST);
        conf.put(Config.NIMBUS_THRIFT_TLS_THREADS, 2);
        conf.put(Config.NIMBUS_THRIFT_TLS_CLIENT_AUTH_REQUIRED, clientCertificate);
        for (String store : List.of("server.keystore", "server.truststore", "client.keystore", "client.truststore")) {
            conf.put("nimbus.thrift.tls." + store + ".path", keys.toString());
            conf.put("nimbus.thrift.tls." + store + ".password", PASSWORD);
        }
        return conf;
    }
}
