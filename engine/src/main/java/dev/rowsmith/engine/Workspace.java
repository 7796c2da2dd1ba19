package dev.rowsmith.engine;

import dev.rowsmith.assertions.streaming.spi.StreamHosts;
import dev.rowsmith.engine.internal.catalog.PrivateCatalog;
import dev.rowsmith.engine.internal.driver.Driver;
import dev.rowsmith.engine.internal.driver.DriverTask;
import dev.rowsmith.engine.internal.host.Host;
import dev.rowsmith.engine.internal.host.OpenSession;
import dev.rowsmith.engine.internal.host.OpenSession.Keep;
import dev.rowsmith.engine.internal.schema.RunSchema;
import dev.rowsmith.engine.internal.schema.RunSchemas;
import dev.rowsmith.engine.internal.schema.TestSchemas;
import dev.rowsmith.engine.internal.stream.EngineStreamHost;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** A session and, once it is needed, a schema: one test's, or shared by the tests of a class that set it up. */
final class Workspace implements AutoCloseable {
    private final UUID id = UUID.randomUUID();
    private final Host host;
    private final RunSchemas schemas;
    private final OpenSession session;
    private @Nullable RunSchema schema;
    private Runnable detachStreams = () -> {};
    private Keep keep = Keep.NOTHING;

    private Workspace(Host host, RunSchemas schemas) {
        this.host = host;
        this.schemas = schemas;
        session = host.open();
    }

    static Workspace open(Host host, RunSchemas schemas) {
        Workspace workspace = new Workspace(host, schemas);
        try {
            if (schemas.isAlwaysUsedOn(host)) {
                workspace.tables();
            }
            workspace.detachStreams = StreamHosts.attach(
                    workspace.spark(),
                    new EngineStreamHost(schemas.refusal(host), workspace::driverOf, Optional::empty));
            return workspace;
        } catch (Throwable e) {
            workspace.close();
            throw e;
        }
    }

    Host host() {
        return host;
    }

    SparkSession spark() {
        return session.spark();
    }

    /** Empty on a remote server, whose driver is out of reach. */
    Optional<Driver> driver() {
        return driverOf(spark());
    }

    /** Runs the step for the driver of each of the test's sessions, now and whenever the test makes another. */
    void onEachDriver(Consumer<Driver> step) {
        session.prepareEach(spark -> driverOf(spark).ifPresent(step));
    }

    /** The driver's side of any session on this host. */
    Optional<Driver> driverOf(SparkSession spark) {
        return switch (host.place()) {
            case REMOTE -> Optional.empty();
            case WARM -> Optional.of(Driver.ofWarmServer(spark));
            case EMBEDDED ->
                Optional.of(
                        spark instanceof org.apache.spark.sql.classic.SparkSession
                                ? Driver.ofClassic(spark)
                                : Driver.ofEmbeddedServer(spark));
        };
    }

    long frameCounter() {
        return session.frameCounter().getAsLong();
    }

    synchronized TestCatalog tables() {
        if (schema == null) {
            schema = schemas.borrow(host, spark());
            String use = "USE " + schema.name();
            session.prepareEach(spark -> {
                driverOf(spark).ifPresent(driver -> driver.call(attachTo(id)));
                if (spark != spark()) {
                    spark.sql(use);
                }
            });
        }
        return new TestCatalog(new TestSchemas(session, driver(), schema.name()));
    }

    synchronized void keepAtLeast(Keep wanted) {
        keep = wanted.compareTo(keep) > 0 ? wanted : keep;
    }

    @Override
    public synchronized void close() {
        try {
            detachStreams.run();
            session.close(keep);
        } finally {
            if (schema != null) {
                giveBack(schema);
            }
        }
    }

    private void giveBack(RunSchema borrowed) {
        boolean changed = true;
        try {
            changed = switch (host.place()) {
                case EMBEDDED -> PrivateCatalog.release(id);
                case WARM -> Driver.ofWarmServer(borrowed.ownSession()).call(release(id));
                case REMOTE -> true;
            };
        } finally {
            schemas.giveBack(borrowed, changed);
        }
    }

    private static DriverTask<Boolean> attachTo(UUID test) {
        return session -> {
            PrivateCatalog.attach(test, session);
            return true;
        };
    }

    private static DriverTask<Boolean> release(UUID test) {
        return session -> PrivateCatalog.release(test);
    }
}
