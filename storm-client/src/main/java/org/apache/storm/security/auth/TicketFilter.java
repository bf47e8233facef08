package org.apache.storm.security.auth;

import java.io.ObjectInputFilter;

/** A ticket comes from a submitter, and both Nimbus and workers deserialize it. */
final class TicketFilter {
    private static final String PARTS = String.join(
            ";",
            "javax.security.auth.kerberos.KerberosTicket",
            "javax.security.auth.kerberos.KerberosPrincipal",
            "javax.security.auth.kerberos.KeyImpl",
            "java.net.InetAddress",
            "java.net.Inet4Address",
            "java.net.Inet6Address",
            "java.util.Date");

    /** A ticket that holds a proxy ticket with addresses is five deep. */
    private static final int MAX_DEPTH = 8;

    private TicketFilter() {}

    /** Admits a ticket's own parts alone, and no array longer than the input. */
    static ObjectInputFilter forBytes(int length) {
        return ObjectInputFilter.Config.createFilter(
                "maxdepth=" + MAX_DEPTH + ";maxarray=" + length + ";" + PARTS + ";!*");
    }
}
