package org.apache.storm.spam.files;

import java.nio.file.Path;

/** A file as it was listed. The name is relative to the province's folder, and the times are in nanoseconds. */
record FileEntry(Path path, String name, long inode, long size, long modified, long changed) {}
