package dev.rowsmith.engine.internal.hook;

import org.apache.spark.util.AccumulatorContext$;

/** Spark's static register of accumulators, which has an entry for each metric of each query. */
public final class Accumulators {
    private Accumulators() {}

    /** A context removes its entries only while it runs, so those of a stopped one would stay for good. */
    public static void forgetAll() {
        AccumulatorContext$.MODULE$.clear();
    }
}
