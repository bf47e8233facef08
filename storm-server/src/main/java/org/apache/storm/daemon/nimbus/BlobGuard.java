package org.apache.storm.daemon.nimbus;

import static org.apache.storm.blobstore.BlobStoreAclHandler.ADMIN;
import static org.apache.storm.blobstore.BlobStoreAclHandler.READ;
import static org.apache.storm.blobstore.BlobStoreAclHandler.WRITE;

import com.google.common.collect.Iterators;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import javax.security.auth.Subject;
import org.apache.storm.Config;
import org.apache.storm.blobstore.BlobStore;
import org.apache.storm.blobstore.BlobStoreAclHandler;
import org.apache.storm.blobstore.LocalFsBlobStore;
import org.apache.storm.generated.AccessControl;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.generated.KeyNotFoundException;
import org.apache.storm.security.auth.ReqContext;
import org.apache.storm.utils.ConfigUtils;
import org.apache.storm.utils.ObjectReader;
import org.apache.storm.utils.Utils;

/**
 * The checks on blob requests that the store does not make. It records each blob's ACL but by default ignores it, which
 * would let any user read another's settings, secrets included, and replace another's jars.
 */
final class BlobGuard {
    private final BlobStore store;
    private final Callers callers;
    private final boolean storeChecksAcls;
    private final BlobStoreAclHandler acls;

    BlobGuard(Map<String, Object> conf, BlobStore store, Callers callers) {
        this.store = store;
        this.callers = callers;
        storeChecksAcls = ObjectReader.getBoolean(conf.get(Config.STORM_BLOBSTORE_ACL_VALIDATION_ENABLED), false);
        acls = new BlobStoreAclHandler(
                Utils.merge(conf, Map.of(Config.STORM_BLOBSTORE_ACL_VALIDATION_ENABLED, (Object) true)));
    }

    /** On a cluster with an authorizer, holds the blobs that make up a topology to their ACLs. */
    void check(String operation, String key, int access) throws AuthorizationException, KeyNotFoundException {
        callers.checkImpersonation(operation);
        boolean ofTopology = ConfigUtils.getIdFromBlobKey(key) != null || Dependencies.isKey(key);
        if (ofTopology
                && callers.areAuthorized()
                && !storeChecksAcls
                && !(access == READ ? callers.isDaemon() : callers.isAdmin())) {
            require(key, access, caller());
        }
    }

    /** Holds to the blob's ACL, whether or not the store does. */
    void require(String key, int access, Subject who) throws AuthorizationException, KeyNotFoundException {
        BlobStore.validateKey(key);
        List<AccessControl> acl;
        try {
            acl = localAcl(key);
        } catch (KeyNotFoundException e) {
            // Another Nimbus may have it.
            acl = acl(key);
        }
        acls.hasPermissions(acl, access, who, key);
    }

    /** The keys of the blobs on which the caller has some right. */
    Iterator<String> visible(Iterator<String> keys) {
        if (!storeChecksAcls || callers.isListedDaemon()) {
            return keys;
        }
        Subject who = caller();
        return Iterators.filter(keys, key -> {
            try {
                acls.hasAnyPermissions(localAcl(key), READ | WRITE | ADMIN, who, key);
                return true;
            } catch (AuthorizationException | KeyNotFoundException e) {
                return false;
            }
        });
    }

    /** An uploader, or a Nimbus that has copied a blob, announces that this Nimbus has the newest version. */
    void checkAnnouncement(String key) throws AuthorizationException, KeyNotFoundException {
        callers.require("createStateInZookeeper", "fileUpload");
        BlobStore.validateKey(key);
        List<AccessControl> acl = localAcl(key);
        if (storeChecksAcls && !callers.isListedDaemon()) {
            acls.hasPermissions(acl, WRITE, caller(), key);
        }
    }

    /** The local store's own lookup reads the whole blob, and takes a lock that is held while a copy is announced. */
    private List<AccessControl> localAcl(String key) throws AuthorizationException, KeyNotFoundException {
        return store instanceof LocalFsBlobStore local ? local.getStoredAcl(key) : acl(key);
    }

    private List<AccessControl> acl(String key) throws AuthorizationException, KeyNotFoundException {
        return store.getBlobMeta(key, Nimbus.NIMBUS_SUBJECT).get_settable().get_acl();
    }

    private static Subject caller() {
        return ReqContext.context().subject();
    }
}
