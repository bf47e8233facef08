package org.apache.storm.jitter.control;

import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.grouping.Load;
import org.apache.storm.jitter.report.ReportInlet;
import org.apache.storm.jitter.report.ReportListeners;
import org.apache.storm.jitter.report.ReportOutlet;
import org.apache.storm.messaging.ConnectionWithStatus;
import org.apache.storm.messaging.TaskMessage;
import org.apache.storm.messaging.netty.BackPressureStatus;

/** A simulated connection to a worker. It carries reports only; the simulation moves the tuples itself. */
final class SimLink extends ConnectionWithStatus {
    final ReportListeners inlet = new ReportListeners();
    private final SimWorker server;

    SimLink(SimWorker server) {
        this.server = server;
    }

    @Override
    public Status status() {
        return server.dead ? Status.Connecting : Status.Ready;
    }

    @Override
    public Optional<ReportInlet> reportInlet() {
        return Optional.of(inlet);
    }

    @Override
    public Optional<ReportOutlet> reportOutlet() {
        return Optional.of(server);
    }

    @Override
    public void sendLoadMetrics(Map<Integer, Double> taskToLoad) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void sendBackPressureStatus(BackPressureStatus status) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void send(Iterator<TaskMessage> messages) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Map<Integer, Load> getLoad(Collection<Integer> tasks) {
        throw new UnsupportedOperationException();
    }

    @Override
    public int getPort() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() {
        throw new UnsupportedOperationException();
    }
}
