package org.apache.storm.messaging.netty;

import java.util.Map;
import org.apache.storm.messaging.IConnectionCallback;
import org.apache.storm.messaging.TupleIntake;
import org.apache.storm.shade.io.netty.handler.codec.CorruptedFrameException;
import org.apache.storm.shade.io.netty.handler.codec.TooLongFrameException;
import org.apache.storm.utils.RepeatedFault;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a worker's server, or one of its clients, may be sent. Shared by all of its connections. */
final class FrameRules {
    private static final Logger LOG = LoggerFactory.getLogger(FrameRules.class);

    final boolean server;
    final FrameLimit limit;
    final RepeatedFault closings = new RepeatedFault(LOG);

    /** The handler that stays in the pipeline until the peer has authenticated. */
    final String handshakeHandler;

    private final int highestTask;
    private final RepeatedFault early = new RepeatedFault(LOG);

    private FrameRules(Map<String, ?> conf, boolean server, int highestTask) {
        this.server = server;
        this.highestTask = highestTask;
        limit = new FrameLimit(conf);
        handshakeHandler = server ? "saslServerHandler" : "saslClientHandler";
    }

    static FrameRules ofServer(Map<String, ?> conf, IConnectionCallback receiver) {
        return new FrameRules(
                conf, true, receiver instanceof TupleIntake intake ? intake.highestTask() : Short.MAX_VALUE);
    }

    static FrameRules ofClient(Map<String, ?> conf) {
        return new FrameRules(conf, false, Short.MAX_VALUE);
    }

    /** A server gets tuples, whose tasks count from 1, and a client gets loads. */
    boolean isData(short code) {
        return server ? code > 0 : code == Server.LOAD_METRICS_TASK_ID;
    }

    /**
     * The first bytes of another protocol, such as HTTP or TLS, read as a frame for a task that the topology lacks.
     * Nothing more is awaited of such a peer. If its frame is whole, it is a stray tuple, and dropped alone later.
     */
    void checkOpening(short code, boolean authenticated, boolean whole) {
        if (server && !authenticated && ControlMessage.mkMessage(code) != ControlMessage.SASL_TOKEN_MESSAGE_REQUEST) {
            throw new CorruptedFrameException("it did not begin with the handshake.");
        }
        if (code > highestTask && !whole) {
            throw new CorruptedFrameException("it is not a worker of this topology.");
        }
    }

    void checkLength(int length) {
        if (length < 0) {
            throw new CorruptedFrameException("a frame claims " + length + " bytes.");
        }
        if (length > limit.bytes) {
            throw new TooLongFrameException("a frame is too long: " + limit.excess(length));
        }
    }

    ControlMessage control(short code, boolean authenticated) {
        ControlMessage message = ControlMessage.mkMessage(code);
        if (message == null || (server && (authenticated || message != ControlMessage.SASL_TOKEN_MESSAGE_REQUEST))) {
            throw new CorruptedFrameException("no worker sends the code " + code + " here.");
        }
        return message;
    }

    void passedOver() {
        if (server) {
            early.occurred(() -> "Dropped a tuple whose sender had not finished authenticating.", null);
        }
    }
}
