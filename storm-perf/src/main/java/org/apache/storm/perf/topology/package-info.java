/** The benchmark topologies. What runs in a worker uses only stock Storm's API, so the peers can run on stock jars. */
package org.apache.storm.perf.topology;
