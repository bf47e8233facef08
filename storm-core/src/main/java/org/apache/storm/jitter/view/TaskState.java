package org.apache.storm.jitter.view;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How a task is doing, the worst first. */
public enum TaskState {
    /** It has work, and has finished none for far longer than a call takes. */
    STALLED,
    /** Its worker has stopped reporting. */
    SILENT,
    /** It is much slower than its peers, or far behind. */
    SLOW,
    /** Its worker or its bolt is not ready yet. */
    STARTING,
    /** Its worker is alive, but is stock or does not measure. */
    NOT_REPORTING,
    OK;

    public boolean isTrouble() {
        return compareTo(SLOW) <= 0;
    }

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
