package org.apache.storm.guards;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.messaging.IConnection;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Workers over TLS, each with a certificate that the other trusts. */
class WorkerTlsTest {
    private static final String PASSWORD = "password";
    private static final GeneralName THIS_HOST = new GeneralName(GeneralName.iPAddress, Transport.HOST);
    private static final GeneralName ANOTHER_HOST = new GeneralName(GeneralName.dNSName, "another.invalid");

    @TempDir
    Path folder;

    @Test
    void aServerWithItsOwnCertificateGetsTuplesAlsoAfterAPlainHealthCheck() throws Exception {
        try (Transport tls = new Transport(settings(THIS_HOST));
                RawPeer check = new RawPeer(tls.server.getPort())) {
            check.send("GET / HTTP/1.1\r\n\r\n".getBytes(UTF_8)).assertClosedByServer();
            tls.assertDelivers(tls.connect(tls.server.getPort()), "tuple");
        }
    }

    @Test
    void aServerWithAnotherHostsCertificateGetsNothing() throws Exception {
        try (Transport tls = new Transport(settings(ANOTHER_HOST));
                CapturedLog log = new CapturedLog()) {
            IConnection client = tls.connect(tls.server.getPort());
            await().atMost(Transport.PATIENCE).until(() -> {
                Transport.send(client, "tuple");
                return !tls.received.isEmpty() || log.text().contains("No subject alternative names matching");
            });
            assertThat(tls.received).isEmpty();
        }
    }

    @Test
    void theCheckCanBeSwitchedOffForHostsThatShareACertificate() throws Exception {
        Map<String, Object> settings = settings(ANOTHER_HOST);
        settings.put("storm.messaging.netty.tls.hostnameVerification", false);
        try (Transport tls = new Transport(settings)) {
            tls.assertDelivers(tls.connect(tls.server.getPort()), "tuple");
        }
    }

    @Test
    void aFurtherPeerCostsNoThreads() throws Exception {
        try (Transport tls = new Transport(settings(THIS_HOST))) {
            tls.connect(tls.server.getPort());
            long withOne = fileWatchers();
            tls.connect(tls.server.getPort());
            assertThat(fileWatchers()).isPositive().isEqualTo(withOne);
        }
    }

    private static long fileWatchers() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals("FileWatcher-worker.jks"))
                .count();
    }

    /** One store serves as the keys and the trust of both sides. */
    private Map<String, Object> settings(GeneralName host) throws Exception {
        KeyPair keys = KeyPairGenerator.getInstance("RSA").generateKeyPair();
        X500Name name = new X500Name("CN=worker");
        Instant now = Instant.now();
        Certificate certificate = new JcaX509CertificateConverter()
                .getCertificate(new JcaX509v3CertificateBuilder(
                                name,
                                BigInteger.ONE,
                                Date.from(now.minus(Duration.ofDays(1))),
                                Date.from(now.plus(Duration.ofDays(1))),
                                name,
                                keys.getPublic())
                        .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(host))
                        .build(new JcaContentSignerBuilder("SHA256withRSA").build(keys.getPrivate())));
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry("worker", keys.getPrivate(), PASSWORD.toCharArray(), new Certificate[] {certificate});
        Path file = folder.resolve("worker.jks");
        try (OutputStream out = Files.newOutputStream(file)) {
            store.store(out, PASSWORD.toCharArray());
        }
        Map<String, Object> settings = new HashMap<>(Map.of(Config.STORM_MESSAGING_NETTY_TLS_ENABLE, true));
        for (String use : List.of("keystore", "truststore", "client.keystore", "client.truststore")) {
            settings.put("storm.messaging.netty.tls." + use + ".path", file.toString());
            settings.put("storm.messaging.netty.tls." + use + ".password", PASSWORD);
        }
        return settings;
    }
}
