package dev.rowsmith.engine.internal.host;

import dev.rowsmith.engine.internal.connect.ConnectServer;
import dev.rowsmith.engine.internal.embedded.EmbeddedSpark;
import dev.rowsmith.engine.internal.host.OpenSession.Keep;
import dev.rowsmith.engine.internal.settings.SparkSettings;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.SparkSession;

/** Spark in the test JVM: used directly, or through the server that {@code dial} reaches by its URL. */
record EmbeddedHost(SparkSettings settings, Optional<Function<String, ConnectServer>> dial) implements Host {
    @Override
    public Place place() {
        return Place.EMBEDDED;
    }

    @Override
    public OpenSession open() {
        EmbeddedSpark engine = EmbeddedSpark.acquire(settings, false);
        OpenSession session;
        try {
            session = dial.isPresent()
                    ? OutsideHost.open(place(), dial.get().apply(engine.connectUrl()))
                    : classic(engine);
        } catch (Throwable e) {
            engine.release(false);
            throw e;
        }
        return new OpenSession(session.spark(), session.frameCounter(), keep -> {
                    try {
                        session.close(keep);
                    } finally {
                        engine.release(keep == Keep.SESSION_AND_TABLES);
                    }
                })
                .configured(settings.without(EmbeddedSpark.staticPart(settings)));
    }

    // A Classic session is never closed: that would stop the context.
    private static OpenSession classic(EmbeddedSpark engine) {
        SparkSession spark = engine.newSession();
        return new OpenSession(spark, () -> 0, keep -> engine.endSession(spark));
    }
}
