package org.apache.storm.pacemaker.codec;

import java.nio.ByteBuffer;
import org.apache.storm.generated.HBMessage;
import org.apache.storm.generated.HBServerMessageType;
import org.apache.storm.messaging.netty.ControlMessage;
import org.apache.storm.messaging.netty.FrameLimit;
import org.apache.storm.messaging.netty.SaslMessageToken;
import org.apache.storm.shade.io.netty.handler.codec.CorruptedFrameException;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.protocol.TBinaryProtocol;
import org.apache.storm.thrift.transport.TMemoryInputTransport;

/** Reads a frame to or from Pacemaker, believing no length inside it that the frame cannot hold. */
final class PacemakerFrames {
    private static final int TOKEN_HEADER_BYTES = Short.BYTES + Integer.BYTES;

    private PacemakerFrames() {}

    /** Returns an {@link HBMessage}, or the handshake message inside one. */
    static Object read(byte[] frame) throws TException {
        HBMessage message = new HBMessage();
        try {
            message.read(new TBinaryProtocol(new TMemoryInputTransport(frame), frame.length, frame.length));
        } catch (StackOverflowError e) {
            // Thrift skips unknown fields by recursion, to any depth.
            throw new CorruptedFrameException("a frame is nested too deeply.");
        }
        if (message.get_type() == HBServerMessageType.SASL_MESSAGE_TOKEN) {
            return token(message.get_data().get_message_blob());
        }
        if (message.get_type() != HBServerMessageType.CONTROL_MESSAGE) {
            return message;
        }
        ControlMessage control = ControlMessage.read(message.get_data().get_message_blob());
        if (control == null) {
            throw new CorruptedFrameException("a control message is unknown.");
        }
        return control;
    }

    private static SaslMessageToken token(byte[] blob) {
        ByteBuffer header = ByteBuffer.wrap(blob);
        int length = blob.length - TOKEN_HEADER_BYTES;
        if (length < 0
                || length > FrameLimit.HANDSHAKE_BYTES
                || header.getShort() != SaslMessageToken.IDENTIFIER
                || header.getInt() != length) {
            throw new CorruptedFrameException("a handshake frame is damaged or too long.");
        }
        return SaslMessageToken.read(blob);
    }
}
