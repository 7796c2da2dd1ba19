package dev.rowsmith.assertions;

import static dev.rowsmith.assertions.Failing.fails;
import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;
import static dev.rowsmith.factory.Frames.row;
import static dev.rowsmith.factory.RowSpec.with;
import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsmith.factory.Frames;
import dev.rowsmith.junit.SparkTest;
import dev.rowsmith.junit.TestTables;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A check judges the rows that it says it does, whatever is written in the meantime. */
@SparkTest
class OneReadTest {
    private static final String FREEZE = "Frames.freeze";

    /** A size of parcel. */
    public enum Size {
        SMALL
    }

    /** A bean that cannot hold every row of its columns. */
    public static class Parcel {
        private int weight;
        private Size size = Size.SMALL;

        public int getWeight() {
            return weight;
        }

        public void setWeight(int weight) {
            this.weight = weight;
        }

        public Size getSize() {
            return size;
        }

        public void setSize(Size size) {
            this.size = size;
        }
    }

    private static String table(Path folder) {
        Frames.of("id INT, name STRING", row(1, "a"), row(2, "b"))
                .coalesce(1)
                .write()
                .option("path", folder.resolve("t").toString())
                .saveAsTable("one_read");
        return "one_read";
    }

    @Test
    void conditionsAndSortOrdersSeeTheRowsThatTheChainRead(
            SparkSession spark, TestTables tables, @TempDir Path folder) {
        Dataset<Row> ids = spark.table(table(folder));
        FrameAssert counted = assertThatFrame(ids).hasCount(2);
        FrameAssert matched = assertThatFrame(ids).allMatch(ids.col("id").lt(3));
        spark.sql("INSERT INTO one_read VALUES (7, 'c'), (0, 'd')");

        fails(() -> counted.anyMatch("id = 7").doesNotContain(with("id", 7)))
                .hasMessageStartingWith("none of 2 rows matches id = 7");
        counted.isSortedBy(expr("id * 2"));
        matched.hasCount(2).noneMatch("id = 7");
        fails(() -> counted.anyMatch(ids.col("id").equalTo(7)))
                .hasMessageContaining("has changed since this chain read it");
    }

    @Test
    void aConditionDoesNotReorderTheRows() {
        FrameAssert chain =
                assertThatFrame(Frames.of("k INT", row(2), row(1))).allMatch("rank() OVER (ORDER BY k) = k");

        fails(() -> chain.isSortedBy("k")).hasMessageStartingWith("1 of 2 rows comes after");
    }

    @Test
    void aLargeFrameThatChangesUnderAChainFails(SparkSession spark, TestTables tables, @TempDir Path folder) {
        FrameAssert counted =
                assertThatFrame(spark.table(table(folder))).comparingInSpark().hasCount(2);
        spark.sql("INSERT INTO one_read VALUES (7, 'c')");

        fails(() -> counted.anyMatch("id = 7")).hasMessageContaining("has changed since this chain read it");
    }

    @Test
    void aTableIsNotComparedWithItself(SparkSession spark, TestTables tables, @TempDir Path folder) {
        Dataset<Row> before = spark.table(table(folder));
        Dataset<Row> frozen = Frames.freeze(before);
        spark.sql("INSERT INTO one_read VALUES (7, 'c')");
        FrameAssert after = assertThatFrame(spark.table("one_read"));
        List<Runnable> checks = List.of(
                () -> after.hasSameRowsAs(before),
                () -> after.hasSameRowsInOrderAs(before),
                () -> after.isEqualTo(before),
                () -> after.isNotEqualTo(before),
                () -> after.isIn(before),
                () -> after.isNotIn(before),
                () -> after.contains(before),
                () -> after.doesNotContain(before),
                () -> after.containsExactly(before),
                () -> after.containsExactlyInAnyOrder(before),
                () -> after.hasKeysIn(before, "id"),
                () -> after.hasKeysIn(before.select("id"), "id"),
                () -> after.differencesFrom(before).isEmpty(),
                () -> assertThatFrame(spark.sql("SELECT * FROM one_read")).hasSameRowsAs(before),
                () -> assertThatFrame(spark.table("one_read"))
                        .ignoringColumns("name")
                        .hasSameRowsAs(before.drop("name")),
                () -> assertThatFrame(spark.table("one_read")
                                .filter("id > 1")
                                .groupBy("name")
                                .count())
                        .hasSameRowsAs(before.filter("id > 1").groupBy("name").count()));

        assertThat(checks).allSatisfy(check -> fails(check::run).hasMessageContaining(FREEZE));
        fails(() -> after.hasSameRowsAs(frozen)).hasMessageStartingWith("1 of 3 rows is unexpected");
        after.contains(before.filter("id < 3"));
        assertThatFrame(frozen).hasSameRowsAs(frozen);
        assertThatFrame(before.selectExpr("id", "id AS boss")).hasKeysIn(before, List.of("boss"), List.of("id"));
    }

    @Test
    void aFolderIsNotComparedWithItself(SparkSession spark, @TempDir Path folder) {
        Dataset<Row> names = Frames.of("value STRING", row("a")).coalesce(1);
        for (String format : List.of("parquet", "text")) {
            String path = folder.resolve(format).toString();
            names.write().format(format).save(path);
            Dataset<Row> before = spark.read().format(format).load(path);

            fails(() -> assertThatFrame(spark.read().format(format).load(path)).hasSameRowsAs(before))
                    .hasMessageContaining(FREEZE);
        }
        assertThatFrame(spark.read().parquet(folder.resolve("parquet").toString()))
                .hasSameRowsAs(spark.read().text(folder.resolve("text").toString()));
    }

    @Test
    void givenRowsMayBeComparedWithThemselves(SparkSession spark) {
        Dataset<Row> given = Frames.of("id INT, note STRING", row(1, "x"));
        given.createOrReplaceTempView("given");

        for (Dataset<?> frame : List.of(
                given.filter("note <> 'a\\nb'").join(spark.range(2), "id"),
                spark.table("given"),
                spark.sql("WITH one AS (SELECT 1 AS n) SELECT * FROM one WHERE n IN (SELECT id FROM given)"))) {
            assertThatFrame(frame).as("%s", frame).hasSameRowsAs(frame);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aTypedRowThatCannotBeDecodedFails(Where where) {
        Function<Row, Dataset<Parcel>> parcels =
                row -> Frames.of("size STRING, weight INT", row).as(Encoders.bean(Parcel.class));
        String message = "the frame fails in execution: a row cannot be read as Parcel";

        fails(() -> where.assertThatFrame(parcels.apply(row("SMALL", null))).isComputable())
                .hasMessageStartingWith(message);
        fails(() -> where.assertThatFrame(parcels.apply(row("HUGE", 1))).hasCount(1))
                .hasMessageStartingWith(message);
        where.assertThatFrame(parcels.apply(row("SMALL", 1))).isComputable();
    }
}
