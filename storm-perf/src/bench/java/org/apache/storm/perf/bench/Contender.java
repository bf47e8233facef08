package org.apache.storm.perf.bench;

import org.apache.storm.perf.topology.Trial;

/**
 * One topology of the benchmark. Checks that name equal contenders share their runs.
 *
 * @param stock whether its workers run the stock jar
 */
record Contender(String name, Trial trial, boolean stock) {}
