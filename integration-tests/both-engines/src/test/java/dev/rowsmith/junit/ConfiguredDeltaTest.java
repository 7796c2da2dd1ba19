package dev.rowsmith.junit;

import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;
import static dev.rowsmith.factory.Frames.row;
import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.lit;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** Production names and scripts where Spark starts with Delta's extension, whose parser drops parameters. */
@SparkTest(
        conf = {
            "spark.sql.extensions=io.delta.sql.DeltaSparkSessionExtension",
            "spark.sql.catalog.spark_catalog=org.apache.spark.sql.delta.catalog.DeltaCatalog",
            "spark.sql.sources.default=delta"
        })
@Isolated
class ConfiguredDeltaTest {
    @Test
    void aScriptUpdatesWhatAJobSaved(SparkSession spark, TestTables tables) {
        tables.addSchema("prod.gold");
        spark.range(1, 3, 1, 1).write().mode("overwrite").saveAsTable("prod.gold.t");

        assertThatFrame(tables.run(
                        "UPDATE prod.gold.t SET id = :n WHERE id = 1; SELECT id FROM prod.gold.t WHERE id = :n",
                        Map.of("n", 7)))
                .containsExactly(row(7));
    }

    @Test
    void aParameterKeepsItsValueAndType(SparkSession spark, TestTables tables) {
        Object[] values = {
            "it's \\ ${x}",
            true,
            1,
            -2L,
            (short) 3,
            (byte) 4,
            Double.NaN,
            0.1f,
            new BigDecimal("1.50"),
            LocalDate.of(2024, 3, 2),
            Instant.parse("2024-03-02T08:00:00.5Z"),
            LocalDateTime.of(2024, 3, 2, 8, 0),
            new byte[] {-1}
        };
        Map<String, Object> named = new LinkedHashMap<>();
        Arrays.stream(values).forEach(value -> named.put("p" + named.size(), value));
        String columns =
                named.keySet().stream().map(name -> ":" + name + " AS " + name).collect(joining(", "));

        assertThatFrame(tables.run("SELECT " + columns, named))
                .isEqualTo(spark.range(1)
                        .select(named.entrySet().stream()
                                .map(entry -> lit(entry.getValue()).as(entry.getKey()))
                                .toArray(Column[]::new)));
    }
}
