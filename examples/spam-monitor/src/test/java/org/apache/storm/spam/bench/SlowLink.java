package org.apache.storm.spam.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.atomic.AtomicReference;

/** A loopback proxy before the database. It can delay every request of one writer: the first that stored a row. */
final class SlowLink implements AutoCloseable {
    private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final AtomicReference<Socket> chosen = new AtomicReference<>();
    private volatile int delayMillis;

    SlowLink(int databasePort) throws IOException {
        inBackground(() -> {
            while (true) {
                Socket client = server.accept();
                Socket database = new Socket(InetAddress.getLoopbackAddress(), databasePort);
                inBackground(() -> copy(client, database));
                inBackground(() -> copy(database, client));
            }
        });
    }

    int port() {
        return server.getLocalPort();
    }

    void delay(int millis) {
        delayMillis = millis;
    }

    @Override
    public void close() throws IOException {
        server.close();
    }

    private void copy(Socket from, Socket to) throws IOException, InterruptedException {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[1 << 16];
            for (int count; (count = from.getInputStream().read(buffer)) > 0; ) {
                if (chosen.get() == null
                        && new String(buffer, 0, count, ISO_8859_1).contains("insert into RubbishUsers")) {
                    chosen.compareAndSet(null, from);
                }
                if (chosen.get() == from) {
                    Thread.sleep(delayMillis);
                }
                to.getOutputStream().write(buffer, 0, count);
            }
        }
    }

    private interface Job {
        void run() throws IOException, InterruptedException;
    }

    private static void inBackground(Job job) {
        Thread thread = new Thread(() -> {
            try {
                job.run();
            } catch (IOException | InterruptedException e) {
                // One side has closed, which is how each of these threads ends.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }
}
