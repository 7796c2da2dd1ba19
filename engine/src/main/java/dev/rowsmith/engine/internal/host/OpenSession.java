package dev.rowsmith.engine.internal.host;

import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.apache.spark.sql.SparkSession;

/**
 * A session and the way to end it.
 *
 * @param frameCounter moves when a frame is built that the guards do not see, as happens on Connect
 */
public record OpenSession(SparkSession spark, LongSupplier frameCounter, Consumer<Keep> ending) {
    /** What must outlive a session's owner, because a suite may have put it in a static field. */
    public enum Keep {
        NOTHING,
        SESSION,
        SESSION_AND_TABLES
    }

    public void close() {
        close(Keep.NOTHING);
    }

    public void close(Keep keep) {
        ending.accept(keep);
    }

    OpenSession configured(Map<String, String> settings) {
        try {
            settings.forEach((key, value) -> SessionSettings.apply(spark, key, value));
            return this;
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }
}
