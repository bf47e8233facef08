package org.apache.storm.perf.topology;

import org.apache.storm.tuple.Fields;

/** What a spout tells every work task beside the load. Times are on the spout's monotonic clock. */
enum Signal {
    /** Carries the time at which it was sent. */
    PING,
    /** Carries the time at which the ping before it was acked. */
    PONG,
    /** Carries the time at which the measuring starts. */
    START,
    /** Every tuple has been acked or has failed. */
    DONE;

    static final String STREAM = "signal";

    /** The last field lists the tasks of the spout's worker. */
    static Fields fields() {
        return new Fields("signal", "time", "neighbours");
    }
}
