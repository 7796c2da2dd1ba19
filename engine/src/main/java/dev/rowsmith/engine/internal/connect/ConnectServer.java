package dev.rowsmith.engine.internal.connect;

import java.lang.ref.Cleaner;
import java.time.Duration;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** One run's link to one Connect server: opens its sessions and knows whether it still answers. */
public final class ConnectServer implements AutoCloseable {
    private static final Cleaner CLEANER = Cleaner.create();

    private final Address address;

    private final @Nullable ProjectClasses classes;
    private final ExecutorService background = Executors.newCachedThreadPool(ConnectServer::daemon);
    private final Set<Connection> connections = ConcurrentHashMap.newKeySet();
    private final Queue<Connection> unchanged = new ConcurrentLinkedQueue<>();
    private final SparkSession control;
    private final Pulse pulse;
    private final LongSupplier changesByServer;
    private @Nullable CompletableFuture<Connection> spare;

    private ConnectServer(
            Address address, @Nullable ProjectClasses classes, Duration timeout, LongSupplier changesByServer) {
        this.address = address;
        this.changesByServer = changesByServer;

        this.classes = classes;
        SparkSession session = connect().newSession();
        control = session;
        pulse = new Pulse(
                address,
                () -> session.conf().get("spark.sql.session.timeZone"),
                timeout,
                background,
                () -> connections.forEach(Connection::hangUp));
    }

    /**
     * A server in this JVM, which has the project's classes and cannot be cut off.
     *
     * @param changesByServer counts the times that the server changed a session although no request asked for it
     */
    public static ConnectServer embedded(String url, LongSupplier changesByServer) {
        return new ConnectServer(new Address(url), null, Duration.ofMinutes(5), changesByServer);
    }

    /** A server in another process. It is pinged until {@link #close}, and {@code onBeat} runs after each answer. */
    public static ConnectServer outside(String url, ProjectClasses classes, Duration timeout, Runnable onBeat) {
        ConnectServer server = new ConnectServer(new Address(url), classes, timeout, () -> 0);
        server.pulse.keepChecking(onBeat);
        return server;
    }

    /** Fails if the server does not answer. */
    public String version() {
        pulse.requireAlive();
        return control.version();
    }

    /** Returns a session in its first state. If that takes a new one, the next is set up meanwhile to hide its cost. */
    public synchronized Session open() {
        pulse.requireAlive();
        for (Connection idle = unchanged.poll(); idle != null; idle = unchanged.poll()) {
            // A thread or a field may have kept the last test's session, and changed it since.
            if (idle.reset()) {
                return sessionOn(idle);
            }
            disconnect(idle);
        }
        CompletableFuture<Connection> ready = spare;
        spare = CompletableFuture.supplyAsync(() -> connect().warmedUp(), background);
        Connection connection =
                ready == null ? null : ready.exceptionally(failure -> null).join();
        // If setting it up failed, the test meets the same failure in its own stack.
        return sessionOn(connection == null ? connect() : connection);
    }

    /** Asks the server now, and returns what is wrong if it does not answer. */
    public Optional<String> outage() {
        return pulse.check();
    }

    public String redact(String text) {
        return address.redact(text);
    }

    @Override
    public String toString() {
        return address.toString();
    }

    @Override
    public void close() {
        pulse.stop();
        connections.forEach(this::disconnect);
        background.shutdown();
        try {
            if (!background.awaitTermination(3, TimeUnit.SECONDS)) {
                connections.forEach(Connection::hangUp);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Session sessionOn(Connection connection) {
        SparkSession spark = connection.newSession();

        long changesBefore = changesByServer.getAsLong();
        return new Session(
                spark,
                connection::nextFrameNumber,
                () -> connection.removeShared(control),
                CLEANER.register(spark, () -> giveBack(connection, changesBefore)));
    }

    // A new server session costs a quarter of a small test. Only the embedded server's are reused: elsewhere tables
    // change between tests, and a session remembers the files of those it has read.
    private void giveBack(Connection connection, long changesBefore) {
        if (classes == null && changesByServer.getAsLong() == changesBefore && connection.reset()) {
            unchanged.add(connection);
        } else {
            disconnect(connection);
        }
    }

    private Connection connect() {
        Connection connection = new Connection(address, classes);
        connections.add(connection);
        return connection;
    }

    private void disconnect(Connection connection) {
        if (!background.isShutdown()) {
            background.execute(() -> {
                connection.close();
                connections.remove(connection);
            });
        }
    }

    // No inherited thread locals, or these threads would keep some test's session active.
    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(null, work, "rowsmith-connect", 0, false);
        thread.setDaemon(true);
        return thread;
    }

    /** A session that is closed by {@code cleanable}, when nothing refers to it any more, or when the run ends. */
    public record Session(
            SparkSession spark, LongSupplier frameCounter, Runnable removeShared, Cleaner.Cleanable cleanable) {}
}
