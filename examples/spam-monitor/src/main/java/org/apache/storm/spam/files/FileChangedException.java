package org.apache.storm.spam.files;

import java.io.IOException;

/** A file is no longer what was listed. The next listing finds out what it has become. */
final class FileChangedException extends IOException {
    private static final long serialVersionUID = 1L;
}
