package org.apache.storm.perf.bench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.perf.topology.Tally;

/** The runs so far, and what they say about each check. */
final class Results {
    /** A peer whose p99 is this many times the best peer's cannot become the best. */
    private static final double FAR_BEHIND = 1.8;

    private final Map<Contender, List<Tally>> runs = new HashMap<>();

    void add(Contender contender, Tally tally) {
        runs.computeIfAbsent(contender, key -> new ArrayList<>()).add(tally);
    }

    List<Tally> of(Contender contender) {
        return runs.getOrDefault(contender, List.of());
    }

    /** In the order of the runs. */
    double[] values(Check check, Contender contender) {
        return of(contender).stream()
                .mapToDouble(tally -> check.figure().value.applyAsDouble(contender.trial(), tally))
                .toArray();
    }

    double median(Check check, Contender contender) {
        double[] values = values(check, contender);
        Arrays.sort(values);
        return values.length == 0 ? Double.NaN : (values[(values.length - 1) / 2] + values[values.length / 2]) / 2;
    }

    /** Only latency checks have several peers, so the lowest value is the best. */
    Optional<Contender> bestPeer(Check check) {
        return check.peers().stream().min(Comparator.comparingDouble(peer -> median(check, peer)));
    }

    boolean isFarBehind(Check check, Contender contender) {
        return check.peers().contains(contender)
                && median(check, contender)
                        > FAR_BEHIND * median(check, bestPeer(check).orElseThrow());
    }

    /** NaN until both sides have run. */
    double score(Check check) {
        double peer = bestPeer(check).map(best -> median(check, best)).orElse(Double.NaN);
        return check.figure().score.applyAsDouble(peer, median(check, check.ours()));
    }

    /** A lost or failed tuple of ours misses any target. */
    boolean isMet(Check check) {
        boolean whole = of(check.ours()).stream().allMatch(tally -> tally.lost() == 0 && tally.get(Tally.FAILED) == 0);
        return whole
                && (check.figure().higherScoreIsBetter
                        ? score(check) >= check.target()
                        : score(check) <= check.target());
    }
}
