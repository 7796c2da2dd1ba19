package dev.rowsmith.engine.internal.embedded;

import java.util.function.BooleanSupplier;
import org.apache.spark.SparkConf;

/** The old name of the class that it extends. */
final class SharedContext extends dev.rowsmith.engine.internal.hook.SharedContext {
    SharedContext(SparkConf conf, boolean tuned, BooleanSupplier inUse) {
        super(conf, tuned, inUse);
    }
}
