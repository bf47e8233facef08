package org.apache.storm.spam.files;

import java.io.Serializable;
import java.time.Duration;

/**
 * How files are read.
 *
 * @param quiet how long a file must stay unchanged before a last line without a line break counts
 * @param once whether to stop at what is there, or to keep watching
 */
public record ReadSettings(String encoding, boolean rejectUndecodable, Duration quiet, int blockLines, boolean once)
        implements Serializable {}
