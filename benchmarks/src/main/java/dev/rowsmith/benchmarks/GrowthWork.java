package dev.rowsmith.benchmarks;

import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;
import static dev.rowsmith.benchmarks.Race.grow;
import static dev.rowsmith.factory.RowSpec.defaults;
import static dev.rowsmith.factory.RowSpec.with;

import dev.rowsmith.factory.Factory;
import dev.rowsmith.factory.ForeignKey;
import dev.rowsmith.factory.Frames;
import dev.rowsmith.factory.RowSpec;
import dev.rowsmith.factory.Scenario;
import dev.rowsmith.factory.Values;
import dev.rowsmith.junit.SparkTest;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

/**
 * Inputs on which a careless algorithm is quadratic, each at two sizes. The second is ten times the first, so a ratio
 * of up to 10 is linear growth, and one of 100 is quadratic.
 */
@SparkTest
class GrowthWork {
    private static final Factory SHOPS = Factory.of("id INT, region INT").named("shops");
    private static final Factory SALES = Factory.of("shop_id INT, region BIGINT")
            .named("sales")
            .withForeignKey(ForeignKey.to(SHOPS, "shop_id").sharing("region"));

    @Test
    void tolerances() {
        grow("unordered with a tolerance, no pairing exists", 2_000, "rows", rows -> {
            Dataset<Row> actual = points(rows, 0);
            Dataset<Row> shifted = points(rows, 0.1);
            return Race.rejecting(
                    "row", () -> assertThatFrame(actual).withTolerance(0.05).hasSameRowsAs(shifted));
        });
        grow("doesNotContain a frame, with a tolerance", 2_000, "rows", rows -> {
            Dataset<Row> actual = points(rows, 0);
            Dataset<Row> apart = points(rows, 2);
            return () -> assertThatFrame(actual).withTolerance(0.05).doesNotContain(apart);
        });
    }

    @Test
    void extracting(SparkSession spark) {
        grow("extracting, in any order", 2_000, "values", values -> {
            List<Long> backwards =
                    LongStream.range(0, values).map(i -> values - 1 - i).boxed().toList();
            return () -> assertThatFrame(spark.range(values))
                    .extracting("id")
                    .containsExactlyInAnyOrderElementsOf(backwards);
        });
    }

    @Test
    void relations() {
        grow("Scenario, parents matched by a shared column", 5_000, "rows", rows -> {
            RowSpec up = with("region", Values.sequence(1)).times(rows);
            RowSpec down = with("region", Values.sequence(rows, -1)).times(rows);
            return () -> Scenario.of(SHOPS, up).and(SALES, down).tables();
        });
        grow(
                "withChildren, refused",
                10_000,
                "parents of 10,000",
                parents -> Race.rejecting(
                        "Children count too",
                        () -> Scenario.of(
                                        SHOPS,
                                        defaults()
                                                .times(parents)
                                                .withChildren(SALES, defaults().times(10_000)))
                                .tables()));
    }

    @Test
    void longLines() {
        grow("a Markdown row, refused", 1_600_000, "bytes", bytes -> {
            String table = "|id|name|\n|" + "1|".repeat(bytes / 2);
            return Race.rejecting("limit", () -> Frames.parse("id INT, name STRING", table));
        });
    }

    @Test
    void equalColumns(SparkSession spark) {
        grow(
                "columns that are all id + 0 and differ, in Spark",
                50,
                "columns",
                columns -> Race.rejecting(
                        "row",
                        () -> assertThatFrame(copies(spark, columns, "id + 0"))
                                .comparingInSpark()
                                .hasSameRowsAs(copies(spark, columns, "id + 10000000"))));
    }

    @Test
    void manyOptions(SparkSession spark) {
        grow("hasUniqueKey after comparingOnlyColumns", 50, "columns", columns -> {
            Dataset<Row> frame = copies(spark, columns, "id").filter("c0 < 3");
            return () ->
                    assertThatFrame(frame).comparingOnlyColumns(frame.columns()).hasUniqueKey("c0");
        });
    }

    /** The same points of the unit square for each size, moved up by {@code shift}. */
    private static Dataset<Row> points(int rows, double shift) {
        Random random = new Random(rows);
        return Frames.of(
                "x DOUBLE, y DOUBLE",
                IntStream.range(0, rows)
                        .mapToObj(i -> RowFactory.create(random.nextDouble(), random.nextDouble() + shift))
                        .toArray(Row[]::new));
    }

    private static Dataset<Row> copies(SparkSession spark, int columns, String expression) {
        return spark.range(5_000)
                .selectExpr(IntStream.range(0, columns)
                        .mapToObj(i -> expression + " AS c" + i)
                        .toArray(String[]::new));
    }
}
