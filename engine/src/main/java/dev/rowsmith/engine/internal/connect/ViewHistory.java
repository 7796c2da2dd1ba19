package dev.rowsmith.engine.internal.connect;

import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;

/** The old name of the class that it extends. */
final class ViewHistory extends dev.rowsmith.engine.internal.guard.connect.ViewHistory {
    ViewHistory(LongSupplier nextFrameNumber, Supplier<SparkSession> session) {
        super(nextFrameNumber, session);
    }
}
