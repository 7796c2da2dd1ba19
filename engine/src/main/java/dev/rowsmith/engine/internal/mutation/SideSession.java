package dev.rowsmith.engine.internal.mutation;

import java.util.Map;
import java.util.function.Consumer;
import org.apache.spark.sql.SparkSession;

/** Lends a new session with one test's settings, for the queries that are run beside the test. */
public interface SideSession {
    /** With so few rows, generating code and shuffling take far longer than the work. */
    Map<String, String> SETTINGS = Map.of(
            "spark.sql.shuffle.partitions", "1",
            "spark.sql.leafNodeDefaultParallelism", "1",
            "spark.sql.adaptive.enabled", "false",
            "spark.sql.autoBroadcastJoinThreshold", "-1",
            "spark.sql.codegen.wholeStage", "false",
            "spark.sql.codegen.factoryMode", "NO_CODEGEN");

    /** The session is the calling thread's active one until the work is done. */
    void use(Consumer<SparkSession> work);
}
