package org.apache.storm.perf.bench;

import java.util.List;
import java.util.stream.Stream;

/**
 * One row of the benchmark: ours beside its peers, and the score that it should reach.
 *
 * @param target a least or a greatest score, as the figure says
 */
record Check(Suite suite, String name, Figure figure, List<Contender> peers, Contender ours, double target) {
    List<Contender> contenders() {
        return Stream.concat(peers.stream(), Stream.of(ours)).toList();
    }
}
