package org.apache.storm.perf.bench;

/** The parts of the benchmark, in the order in which they run. */
enum Suite {
    LATENCY("Two senders, nine tasks"),
    SENDERS("Twelve senders, 24 tasks"),
    HEARTBEAT("The heartbeat alone"),
    COSTS("Costs"),
    BOUNDS("Overload and recovery"),
    SHAPES("Other shapes"),
    JMH("Microbenchmarks"),
    SIMULATION("200 workers and 2,000 tasks, simulated");

    final String title;

    Suite(String title) {
        this.title = title;
    }
}
