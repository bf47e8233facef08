package org.apache.storm.guards;

import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A way to a server on loopback that a test can cut, so that the server is away for some of its clients only. */
final class Relay implements AutoCloseable {
    private final ServerSocket door = new ServerSocket(0, 50, RawPeer.LOOPBACK);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Queue<Socket> sockets = new ConcurrentLinkedQueue<>();
    private boolean cut;

    Relay(int serverPort) throws IOException {
        threads.submit(() -> {
            while (true) {
                join(door.accept(), serverPort);
            }
        });
    }

    int port() {
        return door.getLocalPort();
    }

    synchronized void setCut(boolean now) throws IOException {
        cut = now;
        while (cut && !sockets.isEmpty()) {
            sockets.remove().close();
        }
    }

    private synchronized void join(Socket client, int serverPort) throws IOException {
        if (cut) {
            client.close();
            return;
        }
        Socket server = new Socket(RawPeer.LOOPBACK, serverPort);
        copy(client, server);
        copy(server, client);
    }

    private void copy(Socket from, Socket to) {
        sockets.add(from);
        threads.submit(() -> {
            try (to) {
                return from.getInputStream().transferTo(to.getOutputStream());
            }
        });
    }

    @Override
    public void close() throws IOException {
        setCut(true);
        door.close();
        threads.shutdown();
    }
}
