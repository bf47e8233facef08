package org.apache.storm.zookeeper;

import org.apache.storm.shade.org.apache.curator.framework.CuratorFramework;
import org.apache.storm.shade.org.apache.zookeeper.KeeperException;

/** A worker makes sure of Storm's folders as it starts, though on a secured ZooKeeper only daemons may read them. */
final class Folders {
    private Folders() {}

    /** Newer servers check the ACL even for this question, and so refuse it only about a node that is there. */
    static boolean exists(CuratorFramework zk, String path) {
        try {
            return ClientZookeeper.existsNode(zk, path, false);
        } catch (RuntimeException e) {
            if (e.getCause() instanceof KeeperException.NoAuthException) {
                return true;
            }
            throw e;
        }
    }
}
