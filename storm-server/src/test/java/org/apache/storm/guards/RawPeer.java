package org.apache.storm.guards;

import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;

/** A plain socket to a server that the test has started on loopback. */
final class RawPeer implements AutoCloseable {
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private static final int PATIENCE_MILLIS = 20_000;

    private final Socket socket;

    RawPeer(int port) throws IOException {
        socket = new Socket(LOOPBACK, port);
        socket.setSoTimeout(PATIENCE_MILLIS);
    }

    static int freePort() throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, LOOPBACK)) {
            return free.getLocalPort();
        }
    }

    /** The start of a frame between workers. */
    static byte[] header(int code, int length) {
        return ByteBuffer.allocate(6).putShort((short) code).putInt(length).array();
    }

    static byte[] frame(int code, byte[] payload) {
        return ByteBuffer.allocate(6 + payload.length)
                .put(header(code, payload.length))
                .put(payload)
                .array();
    }

    RawPeer send(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
        return this;
    }

    DataInputStream input() throws IOException {
        return new DataInputStream(socket.getInputStream());
    }

    void assertClosedByServer() {
        assertThatCode(this::readToEnd).as("the server closes the connection").doesNotThrowAnyException();
    }

    private int readToEnd() throws IOException {
        try {
            return socket.getInputStream().readAllBytes().length;
        } catch (SocketException reset) {
            return 0;
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
