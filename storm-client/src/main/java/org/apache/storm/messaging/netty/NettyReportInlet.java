package org.apache.storm.messaging.netty;

import java.util.List;
import org.apache.storm.jitter.report.ReportListeners;

/** Takes the reports out of the load messages that reach one Netty client. */
final class NettyReportInlet extends ReportListeners {
    private final Runnable reconnect;

    NettyReportInlet(Runnable reconnect) {
        this.reconnect = reconnect;
    }

    /** Storm's own load messages have no second slot, and change nothing here. */
    void onLoadMessage(List<Object> slots) {
        if (slots.size() > 1 && slots.get(1) instanceof byte[] report) {
            publish(report);
        }
    }

    @Override
    public void reconnect() {
        reconnect.run();
    }
}
