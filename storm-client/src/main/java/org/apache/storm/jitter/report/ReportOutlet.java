package org.apache.storm.jitter.report;

/** The end of the fast lane at a worker's server. Only the control thread calls it. */
public interface ReportOutlet {
    /** How many workers listen. */
    int audience();

    /** Sends the report to every listener that can take it now. Never blocks. */
    void publish(byte[] report);
}
