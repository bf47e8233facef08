package org.apache.storm.security.auth.tls;

import java.security.Principal;
import java.util.Set;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSocket;
import javax.security.auth.Subject;
import org.apache.storm.security.auth.SingleUserPrincipal;
import org.jspecify.annotations.Nullable;

/** Who is calling over TLS. */
final class TlsPeer {
    private TlsPeer() {}

    /** The certificate's subject. A caller without one is nobody, and not a user that all such callers share. */
    static @Nullable Subject of(SSLSocket socket) {
        try {
            // toString gives "CN=a, O=b", the form that operators have in their access lists. getName has no spaces.
            Principal caller = new SingleUserPrincipal(
                    socket.getSession().getPeerPrincipal().toString());
            return new Subject(false, Set.of(caller), Set.of(), Set.of());
        } catch (SSLPeerUnverifiedException e) {
            return null;
        }
    }
}
