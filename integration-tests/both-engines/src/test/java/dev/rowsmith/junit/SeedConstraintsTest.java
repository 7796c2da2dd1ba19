package dev.rowsmith.junit;

import static dev.rowsmith.factory.Frames.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;

import dev.rowsmith.factory.Frames;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.Metadata;
import org.junit.jupiter.api.Test;

/** A seeded table refuses what a table made by DDL refuses. */
@SparkTest
class SeedConstraintsTest {
    @Test
    void deltaKeepsNotNullAndLengths(SparkSession spark, TestTables tables) {
        tables.format("delta")
                .seed(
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

    @Test
    void parquetKeepsLengths(SparkSession spark, TestTables tables) {
        tables.seed("t", Frames.of("`a b` INT NOT NULL COMMENT 'it\\'s', code VARCHAR(2)", row(1, "ab")));

        assertThatException()
                .isThrownBy(() -> spark.sql("INSERT INTO t VALUES (2, 'abc')"))
                .withMessageContaining("EXCEED_LIMIT_LENGTH");
        assertThat(spark.table("t").schema().apply("a b").getComment().get()).isEqualTo("it's");
    }

    @Test
    void metadataThatDdlCannotExpressIsKept(SparkSession spark, TestTables tables) {
        tables.seed("t", spark.range(1).withMetadata("id", Metadata.fromJson("{\"unit\": \"kg\"}")));

        assertThat(spark.table("t").schema().apply("id").metadata().getString("unit"))
                .isEqualTo("kg");
    }

    @Test
    void rowsThatFailLeaveNoTable(SparkSession spark, TestTables tables) {
        assertThatException()
                .isThrownBy(() -> tables.seed("t", spark.range(2).selectExpr("id", "1 / id AS x")))
                .withMessageContaining("DIVIDE_BY_ZERO");

        assertThat(spark.catalog().tableExists("t")).isFalse();
    }
}
