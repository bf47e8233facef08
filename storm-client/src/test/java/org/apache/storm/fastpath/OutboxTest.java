package org.apache.storm.fastpath;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.storm.generated.NodeInfo;
import org.apache.storm.messaging.IConnection;
import org.apache.storm.messaging.TaskMessage;
import org.junit.jupiter.api.Test;

class OutboxTest {
    private static final NodeInfo A = new NodeInfo("a", Set.of(1L));
    private static final NodeInfo B = new NodeInfo("b", Set.of(1L));

    private final List<String> sends = new ArrayList<>();
    private final Map<NodeInfo, IConnection> connections = Map.of(A, connection("a"), B, connection("b"));
    private final Outbox outbox = new Outbox();

    @Test
    void eachPeerGetsItsMessagesOnceInOneSendAndInOrder() {
        Map<Integer, NodeInfo> placement = Map.of(1, A, 2, B, 3, A.deepCopy());
        flush(placement, 3, 2, 1, 3);
        flush(placement, 2);
        assertThat(sends).containsExactly("a 3#0 1#2 3#3", "b 2#1", "b 2#0");
    }

    @Test
    void followsATaskThatMoves() {
        flush(Map.of(1, A), 1);
        flush(Map.of(1, B), 1);
        assertThat(sends).containsExactly("a 1#0", "b 1#0");
    }

    @Test
    void dropsOnlyWhatHasNoWayToGo() {
        flush(Map.of(1, A, 2, new NodeInfo("gone", Set.of(1L))), 2, 9, 1);
        assertThat(sends).containsExactly("a 1#2");
    }

    private void flush(Map<Integer, NodeInfo> placement, int... tasks) {
        for (int i = 0; i < tasks.length; i++) {
            outbox.add(new TaskMessage(tasks[i], new byte[] {(byte) i}));
        }
        outbox.send(placement, connections);
        outbox.clear();
    }

    private IConnection connection(String name) {
        return (IConnection) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {IConnection.class}, (proxy, method, arguments) -> {
                    StringBuilder send = new StringBuilder(name);
                    for (Iterator<?> messages = (Iterator<?>) arguments[0]; messages.hasNext(); ) {
                        TaskMessage message = (TaskMessage) messages.next();
                        send.append(" " + message.task() + "#" + message.message()[0]);
                    }
                    return sends.add(send.toString());
                });
    }
}
