package org.apache.storm.pacemaker.codec;

import org.apache.storm.generated.HBMessage;
import org.apache.storm.messaging.netty.IServer;
import org.apache.storm.messaging.netty.StormServerHandler;
import org.apache.storm.shade.io.netty.channel.ChannelHandlerContext;
import org.apache.storm.shade.io.netty.handler.codec.CorruptedFrameException;
import org.apache.storm.utils.RepeatedFault;

/** Passes one connection's requests to Pacemaker. Anything else, or a request that fails, closes that connection. */
final class PacemakerRequests extends StormServerHandler {
    private final RepeatedFault closings;
    private boolean closed;

    PacemakerRequests(IServer server, RepeatedFault closings) {
        super(server);
        this.closings = closings;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) throws Exception {
        if (closed) {
            return;
        }
        if (!(message instanceof HBMessage request) || !isRequest(request)) {
            throw new CorruptedFrameException("a frame is not a request. Check pacemaker.auth.method on both sides.");
        }
        super.channelRead(context, request);
    }

    private static boolean isRequest(HBMessage message) {
        return message.is_set_data()
                && message.is_set_type()
                && switch (message.get_type()) {
                    case SEND_PULSE -> message.get_data().is_set_pulse();
                    case CREATE_PATH,
                            EXISTS,
                            GET_ALL_PULSE_FOR_PATH,
                            GET_ALL_NODES_FOR_PATH,
                            GET_PULSE,
                            DELETE_PATH,
                            DELETE_PULSE_ID -> message.get_data().is_set_path();
                    default -> false;
                };
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to do if closing fails.
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof Error) {
            super.exceptionCaught(context, cause);
        } else if (!closed) {
            closed = true;
            closings.closedConnection(context.channel().remoteAddress(), cause);
            context.close();
        }
    }
}
