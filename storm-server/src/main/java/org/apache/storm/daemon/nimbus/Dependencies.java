package org.apache.storm.daemon.nimbus;

import static org.apache.storm.blobstore.BlobStoreAclHandler.READ;
import static org.apache.storm.blobstore.BlobStoreAclHandler.WRITE;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.blobstore.BlobStore;
import org.apache.storm.cluster.IStormClusterState;
import org.apache.storm.dependency.DependencyBlobStoreUtils;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.KeyNotFoundException;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.security.auth.ReqContext;
import org.apache.storm.utils.ConfigUtils;
import org.apache.storm.utils.ObjectReader;
import org.apache.storm.utils.ServerUtils;
import org.apache.storm.utils.Utils;
import org.apache.storm.utils.WrappedInvalidTopologyException;
import org.jspecify.annotations.Nullable;

/**
 * The blobs that a topology lists as its dependencies. Nimbus deletes the jars among them with its own rights when the
 * topology is gone, and will not lead while one is missing.
 */
final class Dependencies {
    private static final String PREFIX = DependencyBlobStoreUtils.generateDependencyBlobKey("");

    private final BlobStore store;
    private final BlobGuard guard;
    private final TopoCache topologies;
    private final IStormClusterState state;

    Dependencies(BlobStore store, BlobGuard guard, TopoCache topologies, IStormClusterState state) {
        this.store = store;
        this.guard = guard;
        this.topologies = topologies;
        this.state = state;
    }

    /** A topology's name may begin with the prefix too. */
    static boolean isKey(@Nullable String key) {
        return key != null
                && key.startsWith(PREFIX)
                && Utils.BLOB_KEY_PATTERN.matcher(key).matches()
                && ConfigUtils.getIdFromBlobKey(key) == null;
    }

    void validate(StormTopology topology) throws InvalidTopologyException, AuthorizationException {
        List<String> jars = ObjectReader.getStrings(topology.get_dependency_jars());
        for (String key : listedBy(topology)) {
            if (!isKey(key)) {
                throw refusal(key, "is not a dependency's key");
            }
            try {
                requireAccess(key, jars.contains(key) ? READ | WRITE : READ);
                store.getBlobMeta(key, Nimbus.NIMBUS_SUBJECT);
            } catch (KeyNotFoundException e) {
                throw refusal(key, "is not in the blob store");
            } catch (RuntimeException e) {
                // An upload that was cancelled leaves an ACL, but no data.
                if (e.getCause() instanceof FileNotFoundException) {
                    throw refusal(key, "has no content");
                }
                throw e;
            }
        }
    }

    /** Those that may go with their topology. One that a stock Nimbus accepted can list anything. */
    List<String> deletable(@Nullable List<String> jars) throws AuthorizationException, IOException {
        List<String> keys = ObjectReader.getStrings(jars);
        keys.removeIf(key -> !isKey(key));
        if (!keys.isEmpty()) {
            keys.removeAll(users().keySet());
        }
        return keys;
    }

    /** A running topology that depends on this blob. */
    @Nullable
    String userOf(String key) throws AuthorizationException, IOException {
        return isKey(key) ? users().get(key) : null;
    }

    private Map<String, String> users() throws AuthorizationException, IOException {
        Map<String, String> users = new HashMap<>();
        for (String id : state.activeStorms()) {
            try {
                listedBy(topologies.readTopology(id, Nimbus.NIMBUS_SUBJECT)).forEach(key -> users.put(key, id));
            } catch (KeyNotFoundException e) {
                // It has just gone, and uses nothing.
            }
        }
        return users;
    }

    /** Who submits in another's name has uploaded the dependencies in their own. */
    private void requireAccess(String key, int access) throws AuthorizationException, KeyNotFoundException {
        ReqContext request = ReqContext.context();
        try {
            guard.require(key, access, request.subject());
        } catch (AuthorizationException e) {
            if (!request.isImpersonating()) {
                throw e;
            }
            guard.require(
                    key,
                    access,
                    ServerUtils.principalNameToSubject(request.realPrincipal().getName()));
        }
    }

    private static List<String> listedBy(StormTopology topology) {
        List<String> keys = new ArrayList<>(ObjectReader.getStrings(topology.get_dependency_jars()));
        keys.addAll(ObjectReader.getStrings(topology.get_dependency_artifacts()));
        return keys;
    }

    private static InvalidTopologyException refusal(String key, String problem) {
        return new WrappedInvalidTopologyException("The topology depends on the blob " + key + ", which " + problem
                + ". Let `storm jar --jars` or `--artifacts` upload its dependencies.");
    }
}
