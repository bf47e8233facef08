package org.apache.storm.daemon.nimbus;

/**
 * When Nimbus last had a new sign of life from a worker. The two readings give the offset between the hosts' clocks.
 *
 * @param nimbusSeconds on Nimbus's clock
 * @param workerSeconds on the worker's, or 0 if the worker has never been heard
 */
record LastHeard(int nimbusSeconds, int workerSeconds) {}
