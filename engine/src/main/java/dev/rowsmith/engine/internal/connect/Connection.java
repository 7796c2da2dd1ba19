package dev.rowsmith.engine.internal.connect;

import dev.rowsmith.engine.internal.guard.Watch;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.connect.proto.AnalyzePlanRequest;
import org.apache.spark.connect.proto.ConfigRequest;
import org.apache.spark.connect.proto.ExecutePlanRequest;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connect.client.RetryPolicy;
import org.apache.spark.sql.connect.client.SparkConnectClient;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** The client behind one session. It does not hold the session, so it can be closed when that is unreachable. */
final class Connection {
    private static final AtomicLong CONNECTIONS = new AtomicLong();

    // Each has a range of its own, since a server takes two frames with one number for the same frame.
    private final AtomicLong planIds = new AtomicLong(CONNECTIONS.incrementAndGet() << Integer.SIZE);

    private final SparkConnectClient client;
    private final @Nullable ProjectClasses classes;
    private final ViewHistory views = new ViewHistory(planIds::get, this::newSession);
    private final AtomicBoolean shipped = new AtomicBoolean();
    private volatile boolean changed;
    private volatile boolean cached;

    /** {@code classes} are uploaded once a request needs them. A server in this JVM needs none. */
    Connection(Address address, @Nullable ProjectClasses classes) {
        this.classes = classes;
        // By default the client retries for about ten minutes when the server is down.
        SparkConnectClient.Builder builder = address.client()
                .retryPolicy(
                        CollectionConverters.asScala(List.<RetryPolicy>of()).toSeq());
        Wiretap.install(builder, this::beforeSending);
        client = builder.build();
    }

    /** Spark's builder would also make the session the JVM's default one. */
    SparkSession newSession() {
        return new org.apache.spark.sql.connect.SparkSession(client, planIds);
    }

    /** Has the server set the session up, which it does on the first request. */
    Connection warmedUp() {
        newSession().range(0).schema();
        return this;
    }

    long nextFrameNumber() {
        return planIds.get();
    }

    /** Frees the session on the server, if that still answers, and hangs up. */
    void close() {
        try {
            client.releaseSession();
        } catch (Exception e) {
            // The test stopped the session itself, or the server is gone. Either way there is nothing to free.
        } finally {
            hangUp();
        }
    }

    /** Makes every call that is waiting for the server fail at once. */
    void hangUp() {
        client.shutdown();
    }

    /** Makes the session fit for another test, if no request can have changed it. */
    boolean reset() {
        client.clearTags();
        return !changed;
    }

    /** Removes what all sessions of a server would see of this one. It takes another, as a test may stop its own. */
    void removeShared(SparkSession other) {
        views.globalViews().forEach(other.catalog()::dropGlobalTempView);
        if (cached) {
            other.catalog().clearCache();
        }
    }

    private void beforeSending(Object request) {
        if (!Requests.onlyReads(request)) {
            changed = true;
            if (Requests.mayCache(request)) {
                cached = true;
            }
        }
        boolean hasPlan = request instanceof ExecutePlanRequest || request instanceof AnalyzePlanRequest;
        if (hasPlan || request instanceof ConfigRequest) {
            Watch.sawConnectRequest();
            if (classes != null && !shipped.get() && classes.mayBeNeededBy(Messages.bytes(request))) {
                ship(classes);
            }
        }
        if (request instanceof ExecutePlanRequest execution) {
            views.beforeRunning(execution.getPlan());
        }
    }

    private synchronized void ship(ProjectClasses needed) {
        if (!shipped.get()) {
            needed.jars().forEach(client::addArtifact);
            shipped.set(true);
        }
    }
}
