package com.example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsmith.junit.Engine;
import dev.rowsmith.junit.SparkTest;
import java.util.Locale;
import org.apache.spark.SparkBuildInfo;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

/** Logs each engine, so that the build can check that none was skipped. */
@SparkTest
class EngineTest {
    @Test
    void getsASessionOfItsEngine(SparkSession spark, Engine engine) {
        String name = engine.name().toLowerCase(Locale.ROOT);

        assertThat(spark.getClass().getPackageName()).isEqualTo("org.apache.spark.sql." + name);
        System.out.println("ran on " + name + ", Spark " + SparkBuildInfo.spark_version() + ", Java "
                + Runtime.version().feature());
    }
}
