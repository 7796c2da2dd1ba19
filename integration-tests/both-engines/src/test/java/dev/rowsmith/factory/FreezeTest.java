package dev.rowsmith.factory;

import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;
import static dev.rowsmith.factory.Frames.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowsmith.junit.SparkTest;
import dev.rowsmith.junit.TestTables;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

@SparkTest
class FreezeTest {
    @Test
    void outlivesEveryChangeToItsTable(SparkSession spark, TestTables tables) {
        spark.sql("CREATE TABLE frozen USING parquet AS SELECT 1 AS id");
        Dataset<Row> before = Frames.freeze(spark.table("frozen").cache());

        spark.sql("INSERT INTO frozen VALUES (2)");
        assertThat(before.collectAsList()).containsExactly(row(1));
        spark.sql("INSERT OVERWRITE frozen VALUES (3)");
        spark.sql("DROP TABLE frozen");
        spark.catalog().clearCache();
        assertThat(before.filter("id > 0").collectAsList()).containsExactly(row(1));
    }

    @Test
    void showsWhetherASecondRunChangesATable(SparkSession spark, TestTables tables) {
        spark.sql("CREATE TABLE daily USING parquet AS SELECT 1 AS id");
        Runnable job = () -> spark.sql("INSERT INTO daily VALUES (1)");

        assertThatThrownBy(() -> {
                    // snippet: factories-freeze
                    Dataset<Row> before = Frames.freeze(spark.table("daily"));
                    job.run();
                    assertThatFrame(spark.table("daily")).hasSameRowsAs(before);
                    // end snippet
                })
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("unexpected");
    }

    @Test
    void keepsTheTypeTheOrderAndValuesThatWouldChange(SparkSession spark) {
        Dataset<String> frozen = Frames.freeze(
                spark.range(0, 5, 1, 2).selectExpr("uuid() AS u").orderBy("u").as(Encoders.STRING()));

        List<String> first = frozen.collectAsList();
        assertThat(first).hasSize(5).isSorted();
        assertThat(frozen.filter("u <> ''").collectAsList()).isEqualTo(first);
    }

    @Test
    void keepsALargeFrameAndOddColumns(SparkSession spark) {
        Dataset<Row> frame = spark.range(300_000).selectExpr("id", "id", "map(id, parse_json('1')) AS `a.b`");
        Dataset<Row> frozen = Frames.freeze(frame);

        assertThat(frozen.schema()).isEqualTo(frame.schema());
        assertThat(frozen.count()).isEqualTo(300_000);
    }

    @Test
    void failsAtOnceIfTheFrameCannotBeComputed(SparkSession spark) {
        assertThatThrownBy(() -> Frames.freeze(spark.range(2).selectExpr("1 / id")))
                .hasMessageContaining("DIVIDE_BY_ZERO");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Frames.freeze(Factory.of("id INT").stream(1)))
                .withMessageContaining("streaming frame");
    }
}
