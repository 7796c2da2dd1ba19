package dev.rowsmith.assertions;

import dev.rowsmith.junit.Engine;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;

/**
 * Makes tests that compare many frames in Spark cheaper. Both engines execute a plan with the same code, so Classic
 * covers generated code and Connect the interpreter. Adaptive execution is left to the other test classes.
 */
interface InterpretedOnConnect {
    @BeforeEach
    default void chooseExecution(SparkSession spark, Engine engine) {
        spark.conf().set("spark.sql.shuffle.partitions", 2);
        spark.conf().set("spark.sql.adaptive.enabled", false);
        if (engine == Engine.CONNECT) {
            spark.conf().set("spark.sql.codegen.wholeStage", false);
            spark.conf().set("spark.sql.codegen.factoryMode", "NO_CODEGEN");
            spark.conf().set("spark.sql.subexpressionElimination.enabled", false);
        }
    }
}
