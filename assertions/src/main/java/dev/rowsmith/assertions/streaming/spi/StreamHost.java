package dev.rowsmith.assertions.streaming.spi;

import java.util.Optional;
import org.apache.spark.sql.SparkSession;

/** What the code that hosts a session tells {@code TestStream} about it. Attach one with {@link StreamHosts}. */
public interface StreamHost {
    /** The reason why tests must create no table through the session, if there is one. */
    default Optional<String> tableRefusal() {
        return Optional.empty();
    }

    /** A control for the queries of one {@code TestStream}; empty if Spark's driver is out of reach. */
    default Optional<QueryControl> newControl(SparkSession session) {
        return Optional.empty();
    }
}
