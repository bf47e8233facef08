package org.apache.storm.daemon.nimbus;

import java.io.File;
import java.io.IOException;
import java.util.Map;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.utils.ConfigUtils;
import org.apache.storm.utils.ServerConfigUtils;
import org.apache.storm.utils.WrappedInvalidTopologyException;
import org.jspecify.annotations.Nullable;

/** A submitter names its jar by a path on Nimbus's disk, and can then download whatever that path held. */
final class Inbox {
    private Inbox() {}

    /** The refusal is the same whether or not the file exists. */
    static void requireUpload(Map<String, Object> conf, @Nullable String location)
            throws InvalidTopologyException, IOException {
        // Elsewhere, no Nimbus would take the lead while a topology lacks its jar.
        if (location == null ? !ConfigUtils.isLocalMode(conf) : !holds(conf, new File(location))) {
            throw new WrappedInvalidTopologyException("The jar " + location + " is not in Nimbus's inbox."
                    + " Upload the jar, and submit the location that beginFileUpload returned.");
        }
    }

    private static boolean holds(Map<String, Object> conf, File jar) throws IOException {
        File inbox = new File(ServerConfigUtils.masterInbox(conf)).getCanonicalFile();
        return jar.isFile() && inbox.equals(jar.getCanonicalFile().getParentFile());
    }
}
