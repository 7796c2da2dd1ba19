package com.example;

import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;
import static dev.rowsmith.factory.Frames.row;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowsmith.domain.OrderLines;
import dev.rowsmith.factory.Factory;
import dev.rowsmith.factory.Frames;
import dev.rowsmith.factory.RowSpec;
import dev.rowsmith.factory.TempViews;
import dev.rowsmith.junit.SparkTest;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

/** One call into each part of the library that leans on Spark's own classes, which differ between versions. */
@SparkTest
class TourTest {
    @Test
    void carriesEveryKindOfValue() {
        String ddl = "n DECIMAL(5,2), s VARCHAR(3), c STRING COLLATE UTF8_LCASE, b BINARY, d DATE, t TIMESTAMP,"
                + " z TIMESTAMP_NTZ, i INTERVAL DAY TO HOUR, y INTERVAL YEAR, a ARRAY<STRUCT<x: INT>>,"
                + " m MAP<STRING,DOUBLE>, v VARIANT";
        Row values = row(
                "1.5",
                "abc",
                "A",
                "0x0A",
                "1582-10-10",
                "2024-03-01T10:15:00Z",
                "2024-03-01 10:15",
                "PT26H",
                "P2Y",
                List.of(row(1)),
                Map.of("k", Double.NaN),
                "{\"a\": 1}");

        assertThatFrame(Frames.of(ddl, values).filter("n = 1.5")).containsExactly(values);
        assertThatFrame(Factory.of(ddl).rows().filter("v IS NOT NULL")).hasCount(1);
    }

    @Test
    void readsCsvAndJson() {
        Dataset<Row> csv = Frames.parse("id INT, tags ARRAY<STRING>", "id;tags\n1;[a]");
        Dataset<Row> json = Frames.parse("id INT, tags ARRAY<STRING>", "{\"id\": 1, \"tags\": [\"a\"]}");

        assertThatFrame(csv.union(json)).containsExactly(row(1, List.of("a")), row(1, List.of("a")));
    }

    @Test
    void runsSqlAsItShips(TempViews views) {
        Dataset<Row> total = views.sql(
                "WITH l AS (SELECT * FROM silver.lines) SELECT sum(quantity) FROM l",
                Map.of("silver.lines", OrderLines.rows(OrderLines.quantity(2).times(3))));

        assertThatFrame(total).containsExactly(row(6));
    }

    @Test
    void generatesAndComparesInSpark() {
        Factory people = Factory.of("id BIGINT NOT NULL, email STRING, born DATE, scores MAP<STRING,INT>");
        Factory prices = Factory.of("price DECIMAL(18,2) NOT NULL");
        Dataset<Row> many = people.generate(120_000);

        assertThatFrame(prices.generate(20))
                .hasSameRowsAs(prices.rows(RowSpec.defaults().times(20)));
        assertThatFrame(many).hasSameRowsAs(people.generate(120_000));
        assertThatThrownBy(() -> assertThatFrame(many.limit(2)).hasSameRowsAs(many.limit(3)))
                .isInstanceOf(AssertionError.class);
    }

    @Test
    void reportsSparksErrorConditions(SparkSession spark) {
        assertThatFrame(() -> spark.range(1).select("nope")).failsAnalysisWith("UNRESOLVED_COLUMN");
        assertThatFrame(() -> spark.range(1).selectExpr("1 / id")).failsExecutionWith("DIVIDE_BY_ZERO");
    }
}
