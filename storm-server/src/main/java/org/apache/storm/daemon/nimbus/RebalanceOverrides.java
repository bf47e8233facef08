package org.apache.storm.daemon.nimbus;

import static org.apache.storm.blobstore.BlobStoreAclHandler.READ;
import static org.apache.storm.blobstore.BlobStoreAclHandler.WRITE;

import java.util.List;
import java.util.Map;
import net.minidev.json.JSONValue;
import org.apache.storm.Config;
import org.apache.storm.DaemonConfig;
import org.apache.storm.blobstore.BlobStore;
import org.apache.storm.container.oci.OciUtils;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.KeyNotFoundException;
import org.apache.storm.generated.RebalanceOptions;
import org.apache.storm.localizer.LocalNames;
import org.apache.storm.security.auth.ReqContext;
import org.apache.storm.utils.ConfigUtils;
import org.apache.storm.utils.Secrets;
import org.apache.storm.utils.Utils;
import org.apache.storm.utils.WrappedInvalidTopologyException;
import org.apache.storm.validation.ConfigValidation;
import org.jspecify.annotations.Nullable;

/** A rebalance can change any setting of a topology, so it is held to what a submission may set. */
final class RebalanceOverrides {
    /** Nimbus decides these at submission. */
    private static final List<String> FIXED = List.of(
            Config.STORM_ID,
            Config.TOPOLOGY_NAME,
            Config.STORM_WORKERS_ARTIFACTS_DIR,
            Config.STORM_CGROUP_HIERARCHY_DIR,
            Config.WORKER_METRICS);

    private RebalanceOverrides() {}

    /** Refuses what a submission would be refused for, and removes what it would lose. */
    static void check(Map<String, Object> conf, BlobStore store, String topologyId, Map<String, Object> overrides)
            throws InvalidTopologyException, AuthorizationException {
        try {
            ConfigValidation.validateTopoConf(overrides);
        } catch (IllegalArgumentException e) {
            throw new WrappedInvalidTopologyException(String.valueOf(e.getMessage()));
        }
        if (isOn(conf, Config.DISABLE_SYMLINKS)
                && overrides.get(Config.TOPOLOGY_BLOBSTORE_MAP) instanceof Map<?, ?> blobs
                && !blobs.isEmpty()) {
            throw new WrappedInvalidTopologyException(
                    Config.TOPOLOGY_BLOBSTORE_MAP + " cannot be used while " + Config.DISABLE_SYMLINKS + " is set.");
        }
        LocalNames.validate(overrides);
        Utils.validateTopologyBlobStoreMap(overrides, store);
        if (overrides.containsKey(Config.TOPOLOGY_OCI_IMAGE)) {
            OciUtils.adjustImageConfigForTopo(conf, overrides, topologyId);
        }

        FIXED.forEach(overrides::remove);
        if (!isOn(conf, DaemonConfig.STORM_TOPOLOGY_CLASSPATH_BEGINNING_ENABLED)) {
            overrides.remove(Config.TOPOLOGY_CLASSPATH_BEGINNING);
        }
        if (isOn(conf, Config.STORM_MESSAGING_NETTY_AUTHENTICATION)) {
            overrides.remove(Config.STORM_MESSAGING_NETTY_AUTHENTICATION);
        }
        if (isOn(conf, Config.TOPOLOGY_WORKER_NIMBUS_THRIFT_CLIENT_USE_TLS)) {
            overrides.remove(Config.TOPOLOGY_WORKER_NIMBUS_THRIFT_CLIENT_USE_TLS);
            overrides.remove(Config.NIMBUS_THRIFT_CLIENT_USE_TLS);
        }
    }

    /** Nimbus stores overrides later with the caller's rights, and a refusal at that time would halt it. */
    static void requireStorable(Map<String, Object> conf, BlobGuard blobs, String topologyId, RebalanceOptions options)
            throws AuthorizationException, KeyNotFoundException {
        if (!isOn(conf, Config.STORM_BLOBSTORE_ACL_VALIDATION_ENABLED)) {
            return;
        }
        ReqContext request = ReqContext.context();
        if (options.is_set_topology_conf_overrides()) {
            blobs.require(ConfigUtils.masterStormConfKey(topologyId), READ | WRITE, request.subject());
        }
        if (options.get_topology_resources_overrides_size() > 0) {
            blobs.require(ConfigUtils.masterStormCodeKey(topologyId), READ | WRITE, request.subject());
        }
    }

    /** A transition's argument, fit for the log. */
    static @Nullable Object masked(@Nullable Object argument) {
        if (!(argument instanceof RebalanceOptions options) || !options.is_set_topology_conf_overrides()) {
            return argument;
        }
        RebalanceOptions masked = options.deepCopy();
        masked.set_topology_conf_overrides(
                JSONValue.toJSONString(Secrets.mask(Utils.parseJson(options.get_topology_conf_overrides()))));
        return masked;
    }

    private static boolean isOn(Map<String, Object> conf, String key) {
        return conf.get(key) instanceof Boolean on && on;
    }
}
