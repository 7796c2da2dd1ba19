package dev.rowsmith.junit;

import static dev.rowsmith.factory.Frames.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;

import dev.rowsmith.factory.Frames;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** A seeded table refuses what a table made by DDL refuses. */
@SparkTest(
        conf = {
            "spark.sql.extensions=io.delta.sql.DeltaSparkSessionExtension",
            "spark.sql.catalog.spark_catalog=org.apache.spark.sql.delta.catalog.DeltaCatalog",
            "spark.sql.sources.default=delta",
            "spark.databricks.delta.snapshotPartitions=1"
        })
@Isolated
class SeedConstraintsTest {
    @Test
    void deltaKeepsNotNullAndLengths(SparkSession spark, TestTables tables) {
        tables.seed(
                "t",
                Frames.of(
                        "id INT NOT NULL, code VARCHAR(2), s STRUCT<a: INT NOT NULL>, l ARRAY<STRUCT<a: INT NOT NULL>>",
                        row(1, "ab", null, List.of())));

        assertThatException()
                .isThrownBy(() -> spark.sql("INSERT INTO t (id, code) VALUES (NULL, 'a')"))
                .withMessageContaining("NULL");
        assertThatException()
                .isThrownBy(() -> spark.sql("INSERT INTO t (id, code) VALUES (2, 'abc')"))
                .withMessageContaining("EXCEED");
        assertThat(spark.table("t").collectAsList()).hasSize(1);
    }
}
