package org.apache.storm.jitter.report;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** Passes reports to listeners in the same JVM. By itself it is the whole fast lane of LocalCluster's transport. */
public class ReportListeners implements ReportInlet, ReportOutlet {
    private final List<Consumer<byte[]>> listeners = new CopyOnWriteArrayList<>();

    @Override
    public final void subscribe(Consumer<byte[]> listener) {
        listeners.add(listener);
    }

    @Override
    public final void unsubscribe(Consumer<byte[]> listener) {
        listeners.remove(listener);
    }

    @Override
    public final int audience() {
        return listeners.size();
    }

    @Override
    public final void publish(byte[] report) {
        for (Consumer<byte[]> listener : listeners) {
            listener.accept(report);
        }
    }
}
