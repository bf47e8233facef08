package org.apache.storm.messaging.netty;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.storm.jitter.report.ReportOutlet;
import org.apache.storm.messaging.TaskMessage;
import org.apache.storm.serialization.KryoValuesSerializer;
import org.apache.storm.shade.io.netty.channel.Channel;
import org.apache.storm.shade.io.netty.channel.ChannelFuture;

/**
 * Sends reports inside Storm's load message. Slot 0 stays the real load map, which is all that a stock worker reads,
 * and slot 1 is the report: a {@code byte[]}, because registering a class with Kryo would shift the ids of the user's.
 */
final class NettyReportOutlet implements ReportOutlet {
    /** The last write to each authenticated channel. */
    private final Map<Channel, ChannelFuture> lastWrites = new ConcurrentHashMap<>();

    /** The server's own, which it also uses under this lock. */
    private final KryoValuesSerializer serializer;

    private volatile Map<Integer, Double> load = new HashMap<>();

    NettyReportOutlet(KryoValuesSerializer serializer) {
        this.serializer = serializer;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // addListener returns the future that it was called on.
    void onAuthenticated(Channel channel) {
        lastWrites.put(channel, channel.newSucceededFuture());
        channel.closeFuture().addListener(closed -> lastWrites.remove(channel));
    }

    void onLoad(Map<Integer, Double> taskToLoad) {
        load = new HashMap<>(taskToLoad);
    }

    @Override
    public int audience() {
        return lastWrites.size();
    }

    @Override
    public void publish(byte[] report) {
        MessageBatch frame = new MessageBatch(1);
        synchronized (serializer) {
            frame.add(new TaskMessage(Server.LOAD_METRICS_TASK_ID, serializer.serialize(Arrays.asList(load, report))));
        }
        // One write in flight for each peer: a frozen one must not make frames pile up here.
        lastWrites.replaceAll(
                (channel, last) -> last.isDone() && channel.isWritable() ? channel.writeAndFlush(frame) : last);
    }
}
