/**
 * Step 2, report: one {@link WorkerReport} and one {@link ReportCodec} serve both lanes, the worker heartbeat and the
 * fast lane. A {@link PeerReports} keeps what a sender has heard from one other worker. Internal.
 */
package org.apache.storm.jitter.report;
