package org.apache.storm.messaging.netty;

import java.util.ArrayList;
import java.util.List;
import org.apache.storm.messaging.TaskMessage;
import org.apache.storm.serialization.KryoValuesDeserializer;
import org.apache.storm.shade.io.netty.buffer.ByteBuf;
import org.apache.storm.shade.io.netty.channel.ChannelHandlerContext;
import org.apache.storm.shade.io.netty.handler.codec.ByteToMessageDecoder;
import org.apache.storm.shade.io.netty.handler.codec.CorruptedFrameException;

/**
 * Reads one connection between workers, and closes it at the first thing that no worker would send.
 *
 * <p>A frame is a 16-bit code and, unless that is a control message, a 32-bit length and that many bytes. The header is
 * judged before the rest is awaited. Until the peer has authenticated, only handshake frames are kept. Others are
 * passed over unread and not refused, because Storm sends tuples and loads as soon as a connection exists: to close it
 * would keep a busy peer out for good.
 */
final class FrameDecoder extends ByteToMessageDecoder {
    private static final int HEADER_BYTES = Short.BYTES + Integer.BYTES;
    private static final short END_OF_BATCH = -201;

    private final FrameRules rules;
    private final KryoValuesDeserializer deserializer;
    private boolean first = true;
    private boolean authenticated;
    private boolean closed;
    private int toPassOver;

    FrameDecoder(FrameRules rules, KryoValuesDeserializer deserializer) {
        this.rules = rules;
        this.deserializer = deserializer;
    }

    /** Stops after each frame that is not a tuple, so that the handshake has seen it before the next is judged. */
    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        if (closed || toPassOver > 0) {
            int bytes = closed ? in.readableBytes() : Math.min(toPassOver, in.readableBytes());
            in.skipBytes(bytes);
            toPassOver -= closed ? 0 : bytes;
            return;
        }
        authenticated = authenticated || context.pipeline().get(rules.handshakeHandler) == null;
        if (in.readableBytes() < Short.BYTES) {
            return;
        }
        int start = in.readerIndex();
        short code = in.getShort(start);
        if (first) {
            rules.checkOpening(code, authenticated, isWhole(in));
        }
        if (rules.isData(code) && authenticated) {
            readBatch(in, out);
        } else if (rules.isData(code) || (code == BackPressureStatus.IDENTIFIER && !rules.server)) {
            readOrPassOver(in, out);
        } else if (code == SaslMessageToken.IDENTIFIER && !authenticated) {
            readToken(in, out);
        } else {
            readControl(in, out);
        }
        first &= in.readerIndex() == start;
    }

    private void readBatch(ByteBuf in, List<Object> out) {
        List<TaskMessage> batch = new ArrayList<>();
        while (in.readableBytes() >= Short.BYTES) {
            short code = in.getShort(in.readerIndex());
            if (code == END_OF_BATCH) {
                in.skipBytes(Short.BYTES);
            } else if (rules.isData(code) && isWhole(in) && claimedLength(in) <= rules.limit.bytes) {
                batch.add(new TaskMessage(code, readPayload(in)));
            } else {
                break;
            }
        }
        if (!batch.isEmpty()) {
            // What stopped the loop is judged in the next call, once these are delivered.
            out.add(batch);
        } else if (in.readableBytes() >= HEADER_BYTES) {
            rules.checkLength(claimedLength(in));
        }
    }

    private void readOrPassOver(ByteBuf in, List<Object> out) {
        if (in.readableBytes() < HEADER_BYTES) {
            return;
        }
        rules.checkLength(claimedLength(in));
        if (!authenticated) {
            toPassOver = claimedLength(in);
            in.skipBytes(HEADER_BYTES);
            rules.passedOver();
        } else if (isWhole(in)) {
            out.add(BackPressureStatus.read(readPayload(in), deserializer));
        }
    }

    private static void readToken(ByteBuf in, List<Object> out) {
        if (in.readableBytes() < HEADER_BYTES) {
            return;
        }
        int length = claimedLength(in);
        if (length < 0 || length > FrameLimit.HANDSHAKE_BYTES) {
            throw new CorruptedFrameException("a handshake frame claims " + length + " bytes.");
        }
        if (isWhole(in)) {
            out.add(new SaslMessageToken(readPayload(in)));
        }
    }

    private void readControl(ByteBuf in, List<Object> out) {
        short code = in.readShort();
        if (code != END_OF_BATCH) {
            out.add(rules.control(code, authenticated));
        }
    }

    private static int claimedLength(ByteBuf in) {
        return in.getInt(in.readerIndex() + Short.BYTES);
    }

    private static boolean isWhole(ByteBuf in) {
        int arrived = in.readableBytes() - HEADER_BYTES;
        return arrived >= 0 && Integer.compareUnsigned(claimedLength(in), arrived) <= 0;
    }

    private static byte[] readPayload(ByteBuf in) {
        byte[] payload = new byte[in.skipBytes(Short.BYTES).readInt()];
        in.readBytes(payload);
        return payload;
    }

    /** Also gets the failures of the socket and of TLS. None of them goes on to Storm's handler, which would exit. */
    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to do if closing fails.
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (!closed) {
            closed = true;
            rules.closings.closedConnection(context.channel().remoteAddress(), cause);
            context.close();
        }
    }
}
