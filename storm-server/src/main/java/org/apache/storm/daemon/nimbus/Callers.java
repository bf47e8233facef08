package org.apache.storm.daemon.nimbus;

import java.security.Principal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.storm.Config;
import org.apache.storm.blobstore.BlobStoreAclHandler;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.security.auth.ClientAuthUtils;
import org.apache.storm.security.auth.IAuthorizer;
import org.apache.storm.security.auth.IPrincipalToLocal;
import org.apache.storm.security.auth.ReqContext;
import org.apache.storm.utils.ObjectReader;
import org.apache.storm.utils.WrappedAuthorizationException;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the caller on this thread. Authorizers are asked only about operations that stock knows, since a
 * site's own would refuse any other.
 */
final class Callers {
    private final Supplier<@Nullable IAuthorizer> authorizer;
    private final @Nullable IAuthorizer impersonation;
    private final IPrincipalToLocal toLocal;
    private final BlobStoreAclHandler roles;
    private final List<String> nimbuses;

    Callers(Map<String, Object> conf, Supplier<@Nullable IAuthorizer> authorizer, @Nullable IAuthorizer impersonation) {
        this.authorizer = authorizer;
        this.impersonation = impersonation;
        toLocal = ClientAuthUtils.getPrincipalToLocalPlugin(conf);
        roles = new BlobStoreAclHandler(conf);
        nimbuses = ObjectReader.getStrings(conf.get(Config.NIMBUS_DAEMON_USERS));
    }

    boolean areAuthorized() {
        return authorizer.get() != null;
    }

    boolean isAdmin() {
        return roles.checkForValidUsers(ReqContext.context().subject(), BlobStoreAclHandler.ADMIN);
    }

    /** Whether the settings name the caller as an admin, a supervisor or a Nimbus. */
    boolean isListedDaemon() {
        Principal caller = ReqContext.context().principal();
        return caller != null
                && (nimbuses.contains(caller.getName())
                        || nimbuses.contains(toLocal.toLocal(caller))
                        || roles.checkForValidUsers(ReqContext.context().subject(), BlobStoreAclHandler.READ));
    }

    /** Also those whom the authorizer lets download as supervisors do, which without an authorizer is everybody. */
    boolean isDaemon() {
        return isListedDaemon() || may("fileDownload");
    }

    /** Lets daemons pass, and those who may do {@code like}. */
    void require(String operation, String like) throws AuthorizationException {
        checkImpersonation(operation);
        if (!may(like) && !isDaemon()) {
            throw new WrappedAuthorizationException(operation + " is not authorized: it takes the right to " + like);
        }
    }

    void checkImpersonation(String operation) throws AuthorizationException {
        ReqContext request = ReqContext.context();
        if (impersonation != null
                && request.isImpersonating()
                && !impersonation.permit(request, operation, new HashMap<>())) {
            throw new WrappedAuthorizationException(request.realPrincipal() + " may not act as " + request.principal()
                    + ". See " + Config.NIMBUS_IMPERSONATION_ACL + ".");
        }
    }

    /** A topology's workers act with its credentials, so those who may merely control it cannot replace them. */
    void requireOwner(String topologyId, Map<String, Object> topologyConf) throws AuthorizationException {
        String caller = name();
        if (caller != null
                && !caller.equals(topologyConf.get(Config.TOPOLOGY_SUBMITTER_USER))
                && !caller.equals(topologyConf.get(Config.TOPOLOGY_SUBMITTER_PRINCIPAL))
                && !isAdmin()) {
            throw new WrappedAuthorizationException(
                    "Only the owner of " + topologyId + " or an admin may upload its credentials, not " + caller + ".");
        }
    }

    /** Whose history to serve. An admin may ask for another's, as the stock UI does for its visitors. */
    @Nullable
    String historyOf(@Nullable String requested) {
        String caller = name();
        return caller == null || isAdmin() ? requested : caller;
    }

    private @Nullable String name() {
        Principal caller = ReqContext.context().principal();
        return caller == null ? null : toLocal.toLocal(caller);
    }

    private boolean may(String operation) {
        IAuthorizer current = authorizer.get();
        return current == null || current.permit(ReqContext.context(), operation, new HashMap<>());
    }
}
