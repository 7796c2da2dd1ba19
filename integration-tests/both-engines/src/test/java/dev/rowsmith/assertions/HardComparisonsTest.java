package dev.rowsmith.assertions;

import static dev.rowsmith.assertions.Failing.fails;
import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;
import static dev.rowsmith.factory.Frames.row;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.rowsmith.factory.Frames;
import dev.rowsmith.factory.RowSpec;
import dev.rowsmith.junit.SkipClusterGuard;
import dev.rowsmith.junit.SparkTest;
import java.time.Duration;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.unsafe.types.VariantVal;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Comparisons in which the client or Spark, taken alone, would come to the wrong verdict or to none. */
@SparkTest
@SkipClusterGuard(reason = "Its inputs are fixed, so a rerun would only repeat costly comparisons")
class HardComparisonsTest implements InterpretedOnConnect {
    private final SparkSession spark;

    HardComparisonsTest(SparkSession spark) {
        this.spark = spark;
    }

    private Dataset<Row> one(String... columns) {
        return spark.range(1).selectExpr(columns);
    }

    private FrameAssert tight(Dataset<?> frame) {
        return assertThatFrame(frame).withClientLimit(50, 100_000);
    }

    /** A variant with a string of one byte, as a Parquet file of another writer may hold it. */
    private static Dataset<Row> variantString(int value) {
        return Frames.of("v VARIANT", row(new VariantVal(new byte[] {5, (byte) value}, new byte[] {1, 0, 0})));
    }

    private static Dataset<Row> variantKey(int key) {
        byte[] object = {2, 1, 0, 0, 1, 0};
        return Frames.of("v VARIANT", row(new VariantVal(object, new byte[] {1, 1, 0, 1, (byte) key})));
    }

    @ParameterizedTest
    @EnumSource
    void bytesThatAreNotUtf8CountInsideAVariant(Where where) {
        where.assertThatFrame(variantString(0xFF)).hasSameRowsAs(variantString(0xFF));
        fails(() -> where.assertThatFrame(variantString(0xFF)).hasSameRowsAs(variantString(0xFE)))
                .hasMessageStartingWith("1 of 1 row differs");
        fails(() -> where.assertThatFrame(variantKey(0xFF)).hasSameRowsAs(variantKey(0xFE)))
                .hasMessageStartingWith("1 of 1 row differs");
    }

    @Test
    void aComparatorIsNotHandedAValueThatWasDamagedOnItsWay() {
        Function<String, FrameAssert> anyCase = text ->
                assertThatFrame(one(text + " AS s")).usingValueComparator(String.CASE_INSENSITIVE_ORDER, String.class);

        cannotJudge(() -> anyCase.apply("string(x'FF')").hasSameRowsAs(one("string(x'FE') AS s")));
        cannotJudge(() -> anyCase.apply("array(string(x'FF'))").contains(one("array(string(x'FE')) AS s")));
        anyCase.apply("'a\uFFFD'").hasSameRowsAs(one("'A\uFFFD' AS s"));
    }

    @Test
    void norDoesAToleranceOrASpecPassOnOne() {
        Function<String, Dataset<Row>> rows =
                values -> spark.sql("SELECT string(b) AS s, double(x) AS x FROM VALUES " + values + " t(b, x)");
        Function<Integer, Dataset<Row>> twice =
                second -> one("from_json('{\"a\":1,\"a\":" + second + ",\"a\":1}', 'MAP<STRING,DOUBLE>') AS m");

        FrameAssert tolerant =
                assertThatFrame(rows.apply("(x'FF', 1), (x'FE', 2)")).withTolerance(0.1);

        tolerant.hasSameRowsAs(rows.apply("(x'FF', 1.1), (x'FE', 2.1)"));
        fails(() -> tolerant.hasSameRowsAs(rows.apply("(x'FF', 2), (x'FE', 1)")))
                .hasMessageContaining("bytes that are not UTF-8");
        cannotJudge(() -> assertThatFrame(twice.apply(2)).withTolerance(0.1).hasSameRowsAs(twice.apply(9)));
        cannotJudge(() -> assertThatFrame(rows.apply("(x'FF', 1), (x'41', 2)"))
                .contains(RowSpec.with("s", "\uFFFD"), RowSpec.with("x", 2)));
    }

    private static void cannotJudge(ThrowingCallable check) {
        assertThatIllegalStateException().isThrownBy(check).withMessageContaining("bytes that are not UTF-8");
    }

    @Test
    void noSessionSettingChangesAVerdict() {
        Function<String, Dataset<Row>> frame = amount -> spark.range(0, 300, 1, 2)
                .selectExpr(
                        "id",
                        "decimal(" + amount + ") AS amount",
                        "timestamp_ntz'2024-03-10 01:58:00' + make_interval(0, 0, 0, 0, 0, 0, " + amount + ") AS at");
        Map.of(
                        "spark.sql.retainGroupColumns", "false",
                        "spark.sql.legacy.interval.enabled", "true",
                        "spark.sql.ansi.enabled", "false",
                        "spark.sql.caseSensitive", "true",
                        "spark.sql.crossJoin.enabled", "false",
                        "spark.sql.decimalOperations.allowPrecisionLoss", "false",
                        "spark.sql.parser.quotedRegexColumnNames", "true",
                        "spark.sql.session.timeZone", "America/New_York",
                        "spark.sql.timestampType", "TIMESTAMP_NTZ")
                .forEach(spark.conf()::set);
        Dataset<Row> actual = frame.apply("id");
        FrameAssert tolerant = tight(actual).withTolerance(1, "amount").withTimestampTolerance(Duration.ofSeconds(1));

        fails(() -> tight(actual).hasSameRowsAs(frame.apply("if(id = 7, 0, id)")))
                .hasMessageStartingWith("1 of 300");
        fails(() -> tight(actual).matchingRowsBy("id").hasSameRowsAs(frame.apply("id + 1")))
                .hasMessageStartingWith("300 of 300 rows differ");
        tolerant.hasSameRowsAs(frame.apply("id + 1"));
        fails(() -> tolerant.hasSameRowsAs(frame.apply("id + if(id = 7, 2, 1)")))
                .hasMessageStartingWith("1 of 300");
    }

    @ParameterizedTest
    @EnumSource
    void aCalendarIntervalMayStandBesideATolerance(Where where) {
        Function<String, Dataset<Row>> frame = x -> one(
                "make_interval(1, -2, 0, 3, 0, 0, -4.5) AS i",
                "array(make_interval(0, 0, 0, 1), null) AS a",
                x + " AS x");
        FrameAssert chain = where.assertThatFrame(frame.apply("1D")).withTolerance(0.1);

        chain.hasSameRowsAs(frame.apply("1.1D"))
                .containsExactly(row("10 months 3 days -4.5 seconds", "[1 days, null]", 1));
        fails(() -> chain.hasSameRowsAs(frame.apply("2D"))).hasMessageStartingWith("1 of 1 row differs");
        fails(() -> chain.containsExactly(row("10 months 3 days -4.5 seconds", "[24 hours, null]", 1)))
                .hasMessageContainingAll("24 hours", "1 days");
    }

    @Test
    void manyVariantsThatDifferGetAVerdict() {
        Function<String, Dataset<Row>> frame =
                json -> spark.range(300).selectExpr("parse_json('{\"a\":" + json + "}') AS v");

        fails(() -> tight(frame.apply("1")).hasSameRowsAs(frame.apply("\"1\"")))
                .hasMessageStartingWith("300 of 300 expected rows are missing, 300 are unexpected");
        fails(() -> tight(frame.apply("1")).hasSameRowsAs(frame.apply("10")))
                .hasMessageStartingWith("300 of 300 expected rows are missing");
        Where.SPARK.assertThatFrame(frame.apply("[100, 0.5, 0]")).hasSameRowsAs(frame.apply("[1E2, 5E-1, -0E0]"));
    }

    @Test
    void manyNumbersOutOfToleranceGetAVerdict() {
        Function<String, Dataset<Row>> line = x -> spark.range(300).selectExpr("double(" + x + ") AS x");
        Function<String, Dataset<Row>> plane =
                y -> spark.range(300).selectExpr("id % 7 / 100 AS x", "map('k', array(" + y + ")) AS y");

        fails(() -> tight(line.apply("id")).withTolerance(0.1).hasSameRowsAs(line.apply("id + 0.5")))
                .hasMessageStartingWith("up to 300 of 300 expected rows are missing");
        fails(() -> tight(plane.apply("id / 100")).withTolerance(0.1).hasSameRowsAs(plane.apply("id / 100 + 0.5")))
                .hasMessageStartingWith("up to 300 of 300 expected rows are missing");
    }
}
