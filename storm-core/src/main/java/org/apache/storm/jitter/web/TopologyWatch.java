package org.apache.storm.jitter.web;

import java.util.List;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.generated.GetInfoOptions;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.NumErrorsChoice;
import org.apache.storm.generated.TopologyInfo;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.jitter.view.TopologyReader;
import org.apache.storm.jitter.view.TopologyView;
import org.apache.storm.jitter.view.Wiring;
import org.apache.storm.thrift.TException;
import org.jspecify.annotations.Nullable;

/** Follows one topology: its reports in every round, and what costs Nimbus more in every fifth second. */
final class TopologyWatch {
    private static final int DETAILS_MILLIS = 5000;

    /** Nimbus logs a stack trace for each call that it refuses. */
    private static final int REFUSED_MILLIS = 30_000;

    private final TopologyReader reader;
    private final History history = new History();
    private List<Component> components = List.of();
    private List<Wiring.Edge> edges = List.of();
    private @Nullable TopologyView refusal;
    private long detailsDue;

    TopologyWatch(TopologySummary summary, long nowMillis) {
        reader = new TopologyReader(summary);
        detailsDue = nowMillis;
    }

    Snapshot.Topology poll(Nimbus.Iface nimbus, TopologySummary summary, long nowMillis) throws TException {
        TopologyView view;
        try {
            if (nowMillis - detailsDue >= 0) {
                Wiring wiring = reader.rewire(nimbus);
                GetInfoOptions lastErrors = new GetInfoOptions();
                lastErrors.set_num_err_choice(NumErrorsChoice.ONE);
                TopologyInfo info = nimbus.getTopologyInfoWithOpts(summary.get_id(), lastErrors);
                components = Component.allOf(info, wiring.spouts());
                edges = wiring.edges();
                detailsDue = nowMillis + DETAILS_MILLIS;
                refusal = null;
            }
            view = refusal == null ? reader.read(nimbus) : refusal;
        } catch (TException e) {
            view = reader.refused(e);
            refusal = view;
            components = List.of();
            edges = List.of();
            detailsDue = nowMillis + (e instanceof AuthorizationException ? REFUSED_MILLIS : DETAILS_MILLIS);
        }
        history.add(view, nowMillis);
        return new Snapshot.Topology(Snapshot.Summary.of(summary), components, edges, view, history);
    }
}
