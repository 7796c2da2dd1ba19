package dev.rowsmith.junit;

import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Isolated
class ProfileTest {
    private static final String CODEGEN = "spark.sql.codegen.wholeStage";

    @SparkTest
    static class Sizes {
        @ParameterizedTest
        @ValueSource(
                strings = {
                    "SELECT sum(id) FROM range(100000)",
                    "SELECT count(*) FROM range(1000) a, range(1000) b",
                    "SELECT count(*) FROM (SELECT explode(sequence(1, 100000)))",
                    "SELECT (SELECT max(id) FROM range(100000))",
                    "WITH t AS (SELECT * FROM range(1000)) SELECT count(*) FROM t a, t b"
                })
        void aLargePlanGetsStockSettings(String sql, SparkSession spark) {
            spark.conf().set("spark.sql.shuffle.partitions", "1");

            spark.sql(sql).limit(10).collectAsList();

            assertThat(spark.conf().get(CODEGEN)).isEqualTo("true");
            assertThat(spark.conf().get("spark.sql.adaptive.enabled")).isEqualTo("true");
            assertThat(spark.conf().get("spark.sql.shuffle.partitions"))
                    .as("the user's own setting")
                    .isEqualTo("1");
        }

        @Test
        void anAssertionKeepsASmallPlanSmall(SparkSession spark) {
            assertThatFrame(spark.range(3).selectExpr("string(id)", "array(id)"))
                    .hasCount(3);

            assertThat(spark.conf().get(CODEGEN)).isEqualTo("false");
        }

        @Test
        void aComparisonInSparkKeepsASmallPlanSmall(SparkSession spark) {
            Dataset<Row> frame = spark.sql("SELECT from_json('{\"a\": [1]}', 'a ARRAY<INT>') AS v");

            assertThatFrame(frame).comparingInSpark().hasSameRowsAs(frame.select("v"));

            assertThat(spark.conf().get(CODEGEN)).isEqualTo("false");
        }

        @Test
        void aSmallPlanRunsWithoutAShuffle(SparkSession spark) {
            String sql = "SELECT a.id % 2, count(*) FROM range(9) a JOIN range(9) b USING (id) GROUP BY 1";

            assertThat(spark.sql("EXPLAIN " + sql).head().getString(0))
                    .contains("SortMergeJoin")
                    .doesNotContain("Exchange");
            assertThat(spark.conf().get(CODEGEN)).isEqualTo("false");
        }
    }

    @Test
    void theSizeOfAPlanDecides() {
        Outcome.of(Map.of("rowsmith.profile", "small"), Sizes.class).assertAllPassed(16);
    }

    @SparkTest
    static class Queries {
        static final List<String> RESULTS = new ArrayList<>();

        @ParameterizedTest
        @ValueSource(
                strings = {
                    "SELECT k, count(DISTINCT id), sum(id) FROM t GROUP BY k",
                    "SELECT k, count(*) FROM (SELECT k FROM t GROUP BY k UNION ALL SELECT /*+ REPARTITION(k) */ k FROM t) GROUP BY k",
                    "SELECT k, count(*) FROM (SELECT DISTINCT k FROM t UNION ALL SELECT DISTINCT k FROM t) GROUP BY k",
                    "SELECT * FROM t a FULL JOIN t b ON a.id = b.k",
                    "SELECT * FROM t WHERE id NOT IN (SELECT k FROM t WHERE k IS NOT NULL)",
                    "SELECT id, sum(id) OVER (PARTITION BY k ORDER BY id), rank() OVER (ORDER BY k) FROM t",
                    "SELECT k FROM t EXCEPT ALL SELECT id FROM t",
                    "SELECT id FROM t ORDER BY id DESC LIMIT 3 OFFSET 2",
                    "SELECT count(*), max(id) FROM t WHERE id < 0",
                    "SELECT k, rand(7), monotonically_increasing_id() FROM t GROUP BY k",
                    "SELECT * FROM t TABLESAMPLE (50 PERCENT) REPEATABLE (7)"
                })
        void record(String sql, SparkSession spark) {
            spark.sql("CREATE TEMP VIEW t AS SELECT id, nullif(id % 4, 3) AS k FROM range(0, 20, 1, 3)");
            RESULTS.add(sql
                    + spark.sql(sql).collectAsList().stream()
                            .map(Object::toString)
                            .sorted()
                            .toList());
        }

        @Test
        void errorsStay(SparkSession spark) {
            Object unserialisable = new Object();
            MapFunction<Long, String> function = id -> unserialisable.toString();

            assertThatThrownBy(() -> spark.range(2).selectExpr("1 / id").collectAsList())
                    .hasMessageContaining("DIVIDE_BY_ZERO");
            assertThatThrownBy(() ->
                            spark.range(2).map(function, Encoders.STRING()).collectAsList())
                    .hasStackTraceContaining("NotSerializableException: java.lang.Object");
        }
    }

    @Test
    void theProfileChangesNoResult() {
        Outcome.of(Map.of("rowsmith.profile", "stock"), Queries.class).assertAllPassed(24);
        List<String> onStock = List.copyOf(Queries.RESULTS);
        Queries.RESULTS.clear();
        Outcome.of(Map.of("rowsmith.profile", "small"), Queries.class).assertAllPassed(24);

        assertThat(Queries.RESULTS).hasSize(22).isEqualTo(onStock);
    }
}
