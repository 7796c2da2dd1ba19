package dev.rowsmith.engine.internal.profile;

import org.apache.spark.SparkConf;

/** Splits data in the same way on every machine. By default Spark makes one partition for each core. */
public final class FixedParallelism {
    private static final String PARALLELISM = "spark.default.parallelism";

    private FixedParallelism() {}

    /** Does nothing if the user chose a parallelism, or a master with a number of threads. */
    public static void addTo(SparkConf conf) {
        if (conf.contains(PARALLELISM) || !conf.get("spark.master", "local[*]").startsWith("local[*")) {
            return;
        }
        // With two, any three rows have both a partition boundary and two rows that share a partition.
        conf.set(PARALLELISM, "2");
        // Large files and shuffles are then split by size, finely enough to keep many cores busy.
        conf.setIfMissing("spark.sql.files.maxPartitionBytes", "16m")
                .setIfMissing("spark.sql.adaptive.advisoryPartitionSizeInBytes", "8m");
    }
}
