package dev.rowsmith.junit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A TCP proxy on loopback that can pause, stop and start again, in front of a server that the test started. */
final class LoopbackProxy implements AutoCloseable {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private final int serverPort;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private ServerSocket listener;
    private int port;
    private boolean paused;
    private boolean turningAway;

    LoopbackProxy(int serverPort) {
        this.serverPort = serverPort;
        start();
    }

    synchronized int port() {
        return port;
    }

    /** Listens, on the same port as before, and forwards again. */
    synchronized void start() {
        paused = false;
        turningAway = false;
        notifyAll();
        if (listener == null || listener.isClosed()) {
            try {
                ServerSocket socket = new ServerSocket();
                socket.setReuseAddress(true);
                socket.bind(new InetSocketAddress(LOOPBACK, port));
                port = socket.getLocalPort();
                listener = socket;
                inBackground(() -> accept(socket));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** Keeps every connection open and forwards nothing. */
    synchronized void pause() {
        paused = true;
    }

    /** Accepts connections and closes them at once, as a gateway does while its server is starting. */
    synchronized void turnAway() {
        turningAway = true;
    }

    /** Breaks every connection and refuses new ones. */
    synchronized void stop() {
        try {
            listener.close();
            for (Socket socket : sockets) {
                socket.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void startAfter(long millis) {
        inBackground(() -> {
            Thread.sleep(millis);
            start();
        });
    }

    @Override
    public synchronized void close() {
        start();
        stop();
    }

    private void accept(ServerSocket socket) throws IOException {
        while (!socket.isClosed()) {
            forward(socket, socket.accept());
        }
    }

    private synchronized void forward(ServerSocket from, Socket client) throws IOException {
        if (turningAway || from.isClosed()) {
            client.close();
            return;
        }
        Socket server = new Socket(LOOPBACK, serverPort);
        sockets.add(client);
        sockets.add(server);
        inBackground(() -> copy(client, server));
        inBackground(() -> copy(server, client));
    }

    private void copy(Socket from, Socket to) throws IOException, InterruptedException {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[16_384];
            for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
                awaitResumption();
                to.getOutputStream().write(buffer, 0, count);
            }
        }
    }

    private synchronized void awaitResumption() throws InterruptedException {
        while (paused) {
            wait();
        }
    }

    private static void inBackground(Work work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (IOException | InterruptedException e) {
                // One side closed its socket, which ends this thread's work.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    private interface Work {
        void run() throws IOException, InterruptedException;
    }
}
