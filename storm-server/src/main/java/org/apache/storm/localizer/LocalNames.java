package org.apache.storm.localizer;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.storm.Config;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.utils.WrappedInvalidTopologyException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A submitter chooses a blob's local name, and the supervisor deletes what is there to put a link in its place. */
public final class LocalNames {
    private static final Logger LOG = LoggerFactory.getLogger(LocalNames.class);

    private static final Pattern SEPARATOR = Pattern.compile("[/\\\\]");

    /** The supervisor trusts these to be what Nimbus has checked. */
    private static final Set<String> RESERVED = Set.of("stormconf.ser", "stormcode.ser");

    private static final String RULE = "A local name is a relative path without \"..\" that stays in the topology's"
            + " folder, and is not stormconf.ser or stormcode.ser.";

    private LocalNames() {}

    /** Nimbus's check of a submission, or of a rebalance's overrides. */
    public static void validate(Map<String, Object> conf) throws InvalidTopologyException {
        if (!(conf.get(Config.TOPOLOGY_BLOBSTORE_MAP) instanceof Map<?, ?> blobs)) {
            return;
        }
        for (Map.Entry<?, ?> blob : blobs.entrySet()) {
            Object name = blob.getValue() instanceof Map<?, ?> options && options.containsKey("localname")
                    ? options.get("localname")
                    : blob.getKey();
            if (!isPlain(name)) {
                throw new WrappedInvalidTopologyException(Config.TOPOLOGY_BLOBSTORE_MAP + " gives the blob "
                        + blob.getKey() + " the local name \"" + name + "\". " + RULE);
            }
        }
    }

    /**
     * The supervisor's check, for topologies that a stock Nimbus accepted and for paths that lead through other links.
     * It logs and does not throw, because an exception here would halt the supervisor.
     *
     * @param folder where the link would be made
     * @param topologyFolder a worker's folder has links into this one
     */
    public static boolean mayLink(@Nullable String name, String folder, String topologyFolder) throws IOException {
        if (name != null && isPlain(name)) {
            Path parent = real(new File(folder, name).getParent());
            if (parent.startsWith(real(folder)) || parent.startsWith(real(topologyFolder))) {
                return true;
            }
        }
        LOG.error("Not linking a blob as \"{}\" in {}. {} Submit the topology with another.", name, folder, RULE);
        return false;
    }

    private static boolean isPlain(@Nullable Object value) {
        if (!(value instanceof String name)
                || name.contains("\0")
                || SEPARATOR.matcher(name).lookingAt()) {
            return false;
        }
        List<String> steps =
                SEPARATOR.splitAsStream(name).filter(step -> !step.isEmpty()).toList();
        String last = steps.isEmpty() ? "." : steps.get(steps.size() - 1);
        return !steps.contains("..") && !last.equals(".") && !RESERVED.contains(last);
    }

    /** Unlike {@link Path#toRealPath}, this needs no file to exist. */
    private static Path real(String path) throws IOException {
        return new File(path).getCanonicalFile().toPath();
    }
}
