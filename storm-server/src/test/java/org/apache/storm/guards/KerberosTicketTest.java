package org.apache.storm.guards;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.InvalidClassException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import java.util.Map;
import javax.security.auth.kerberos.KerberosPrincipal;
import javax.security.auth.kerberos.KerberosTicket;
import net.example.stranger.Marker;
import net.example.stranger.Marks;
import org.apache.storm.Config;
import org.apache.storm.generated.Credentials;
import org.apache.storm.security.auth.ClientAuthUtils;
import org.apache.storm.security.auth.kerberos.AutoTGT;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A submitter uploads a serialized ticket, which Nimbus renews and workers use. */
class KerberosTicketTest {
    private static final byte[] NOT_A_TICKET = Utils.javaSerialize(new Marker.AsTicket());

    @Test
    void nothingButATicketIsDeserialized() {
        assertThatThrownBy(() -> ClientAuthUtils.deserializeKerberosTicket(NOT_A_TICKET))
                .hasCauseInstanceOf(InvalidClassException.class);
        assertThat(Marks.RUN).doesNotContain(Marker.AsTicket.class);
    }

    @Compatible
    @Test
    void aTicketWithEveryPartIsRestored() throws Exception {
        Date now = new Date();
        KerberosTicket ticket = new KerberosTicket(
                new byte[12_000],
                new KerberosPrincipal("alice@EXAMPLE.COM"),
                new KerberosPrincipal("krbtgt/EXAMPLE.COM@EXAMPLE.COM"),
                new byte[32],
                18,
                new boolean[] {false, true, false, false, false, false, false, false, true},
                now,
                now,
                now,
                now,
                new InetAddress[] {InetAddress.getByName("127.0.0.1"), InetAddress.getByName("::1")});

        assertThat(ClientAuthUtils.cloneKerberosTicket(ticket)).isEqualTo(ticket);
    }

    @Test
    void aBadTicketDoesNotHaltNimbus(@TempDir Path folder) throws Exception {
        Map<String, Object> conf = Map.of(Config.NIMBUS_CREDENTIAL_RENEWERS, List.of(AutoTGT.class.getName()));
        try (CapturedLog log = new CapturedLog();
                TestNimbus nimbus = new TestNimbus(folder, conf)) {
            String id = nimbus.submit(null, "orders", Map.of());
            nimbus.as(null)
                    .uploadNewCredentials(
                            "orders",
                            new Credentials(Map.of("TGT", Base64.getEncoder().encodeToString(NOT_A_TICKET))));

            nimbus.run("renewCredentials");

            assertThat(log.text()).contains("Could not renew the credentials of " + id);
        }
    }
}
