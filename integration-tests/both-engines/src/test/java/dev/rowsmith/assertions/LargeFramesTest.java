package dev.rowsmith.assertions;

import static dev.rowsmith.assertions.Failing.fails;
import static dev.rowsmith.assertions.Failing.failsWith;
import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;
import static dev.rowsmith.factory.Frames.row;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.rowsmith.factory.RowSpec;
import dev.rowsmith.junit.SkipClusterGuard;
import dev.rowsmith.junit.SparkTest;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Frames past the client's limit. Most tests lower the limit, which takes the same paths in less time. */
@SparkTest
@SkipClusterGuard(reason = "Its inputs are fixed, so a rerun would only repeat costly comparisons")
class LargeFramesTest implements InterpretedOnConnect {
    private final SparkSession spark;

    LargeFramesTest(SparkSession spark) {
        this.spark = spark;
    }

    private Dataset<Row> rows(int count, String amount) {
        return spark.range(0, count, 1, 3)
                .selectExpr("id", "concat('n', id % 7) AS name", "cast(" + amount + " AS DOUBLE) AS amount");
    }

    private FrameAssert tight(Dataset<?> frame) {
        return assertThatFrame(frame).withClientLimit(50, 10_000);
    }

    @Test
    void findsOneChangedCellUnderTheDefaultLimit() {
        Dataset<Row> actual = rows(21_000, "id");

        assertThatFrame(actual).hasCount(21_000).hasSameRowsAs(actual.repartition(2));
        failsWith(() -> assertThatFrame(actual).hasSameRowsAs(rows(21_000, "if(id = 12345, -1, id)")), """
                1 of 21,000 rows differs

                     id | name | column | expected |  actual
                  12345 | "n4" | amount |     -1.0 | 12345.0
                """);
    }

    @Test
    void findsSingleRowsThoughTheirBucketsAreTooLargeForTheClient() {
        Dataset<Row> actual = rows(20_000, "id");
        Dataset<Row> expected = rows(20_000, "if(id = 77, -1, id)").filter("id != 5");

        // Only a diff that holds every differing row pairs two of them as one changed row.
        for (String id : List.of("id", "int(-id) AS id", "string(id) AS id")) {
            fails(() -> assertThatFrame(actual.selectExpr(id, "name", "amount"))
                            .withClientLimit(3, 10_000)
                            .hasSameRowsAs(expected.selectExpr(id, "name", "amount")))
                    .hasMessageStartingWith("1 of 19,999 rows differs, 1 is unexpected")
                    .hasMessageContaining("-1.0 |   77.0");
        }
    }

    @Test
    void findsAChangedRowWhoseIdIsNull() {
        Function<String, Dataset<Row>> withNull =
                amount -> rows(100, amount).selectExpr("nullif(id, 7) AS id", "amount");

        fails(() -> tight(withNull.apply("id")).hasSameRowsAs(withNull.apply("if(id IN (7, 8), -1, id)")))
                .hasMessageStartingWith("2 of 100 rows differ");
    }

    @Test
    void manyDifferencesFitAScreenWithTrueTotals() {
        Dataset<Row> actual = rows(5_000, "id");
        Dataset<Row> expected = rows(5_000, "id + id % 2");

        Throwable unkeyed =
                catchThrowable(() -> tight(actual).withClientLimit(500, 10_000).hasSameRowsAs(expected));
        Throwable keyed = catchThrowable(() -> tight(actual.filter("id >= 1000"))
                .withClientLimit(500, 10_000)
                .matchingRowsBy("id")
                .hasSameRowsAs(expected));

        assertThat(unkeyed)
                .hasMessageStartingWith(
                        "2,500 of 5,000 expected rows are missing, 2,500 are unexpected\n\nnear matches among them:")
                .hasMessageEndingWith("differing columns: amount");
        assertThat(keyed)
                .hasMessageStartingWith("2,000 of 5,000 rows differ, 1,000 are missing (matched by id)")
                .hasMessageContainingAll(
                        "... and 1,988 more rows", "differing columns: amount", "... and 992 more rows");
        assertThat(keyed.getMessage().lines()).hasSizeLessThan(40);
    }

    @Test
    void countsDuplicatesBeyondTheLimit() {
        Dataset<Row> ones = spark.range(3_000).selectExpr("1 AS n");

        fails(() -> tight(ones).hasSameRowsAs(ones.limit(1_000)))
                .hasMessageStartingWith("2,000 of 3,000 rows are unexpected");
        fails(() -> tight(ones).containsExactly(1)).hasMessageStartingWith("2,999 of 3,000 rows are unexpected");
    }

    @Test
    void comparesInOrder() {
        Dataset<Row> up = rows(2_000, "id").orderBy("id");

        tight(up).hasSameRowsInOrderAs(rows(2_000, "id").repartition(5).orderBy("amount"));
        fails(() -> tight(up).hasSameRowsInOrderAs(up.orderBy(col("id").desc())))
                .hasMessageStartingWith("the rows are the same, but not their order: 2,000 of 2,000 rows differ");
    }

    @Test
    void appliesEveryKindOfToleranceInSpark() {
        Function<Integer, Dataset<Row>> shifted = by -> spark.range(2_000)
                .selectExpr("string(id) AS k", "id + " + by + " AS shifted")
                .selectExpr(
                        "k",
                        "shifted",
                        "cast(shifted / 100 AS DECIMAL(9,2)) AS price",
                        "timestamp_seconds(shifted) AS at",
                        "timestamp_ntz'2024-01-01' + make_dt_interval(0, 0, 0, shifted) AS local",
                        "map('a', array(named_struct('x', shifted / 2))) AS nested");
        Function<Integer, FrameAssert> chain = by -> tight(shifted.apply(by))
                .withTolerance(0.6)
                .withTolerance(1, "shifted")
                .withTolerance(0.01, "price")
                .withTimestampTolerance(Duration.ofSeconds(1));

        chain.apply(1).hasSameRowsAs(shifted.apply(0));
        for (String column : List.of("shifted", "price", "at", "local", "nested")) {
            Dataset<Row> far = shifted.apply(0).select("k", column);
            FrameAssert one = tight(shifted.apply(2).select("k", column))
                    .withTolerance(column.equals("price") ? 0.01 : column.equals("nested") ? 0.6 : 1)
                    .withTimestampTolerance(Duration.ofSeconds(1));
            fails(() -> one.hasSameRowsAs(far)).as(column).hasMessageStartingWith("up to 2,000 of 2,000 rows differ");
        }
    }

    @Test
    void findsOneRowOutOfToleranceAmongManyWithin() {
        fails(() -> tight(rows(2_000, "id + if(id = 77, 0.5, 0.001)"))
                        .withRelativeTolerance(1e-9, "amount")
                        .withTolerance(0.01, "amount")
                        .hasSameRowsAs(rows(2_000, "id")))
                .hasMessageStartingWith("1 of 2,000 rows differs")
                .hasMessageContaining("77.0 |   77.5");
    }

    @Test
    void refusesWhatItCannotDecide() {
        Dataset<Row> frame = rows(2_000, "id");
        Dataset<Row> amounts = frame.select("amount");

        refused(
                () -> tight(frame)
                        .usingValueComparator(String.CASE_INSENSITIVE_ORDER, String.class)
                        .hasSameRowsAs(frame),
                "use a tolerance in place of a comparator");
        // Each column pairs up by itself, and only whole rows do not.
        refused(
                () -> tight(amounts.selectExpr("amount", "amount AS other"))
                        .withTolerance(0.1)
                        .hasSameRowsAs(amounts.selectExpr("amount", "1999 - amount AS other")),
                "matchingRowsBy");
        refused(() -> tight(amounts).withTolerance(0.1).doesNotContain(1999), "Filter the frame first");
        refused(() -> tight(frame).extracting("id").contains(1), "extracting needs every row");
        fails(() -> tight(amounts).withTolerance(0.1).hasSameRowsAs(amounts.limit(1_999)))
                .hasMessageContaining("unexpected");
        tight(frame)
                .withClientLimit(2_000, 100_000)
                .usingValueComparator(String.CASE_INSENSITIVE_ORDER, String.class)
                .hasSameRowsAs(frame);
    }

    private static void refused(ThrowingCallable check, String advice) {
        assertThatThrownBy(check)
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContainingAll(advice, "withClientLimit");
    }

    @Test
    void theLimitIsInBytesToo() {
        Function<Integer, Dataset<Row>> padded =
                length -> spark.range(10).selectExpr("id", "repeat('x', " + length + ") AS text", "array(id) AS ids");

        tight(padded.apply(900)).extracting("id").hasSize(10);
        refused(() -> tight(padded.apply(1_100)).extracting("id").hasSize(10), "extracting needs every row");
        tight(padded.apply(1_100)).hasCount(10).hasSameRowsAs(padded.apply(1_100));
        fails(() -> tight(padded.apply(20_000)).hasSameRowsAs(padded.apply(20_001)))
                .hasMessageStartingWith("10 of 10 expected rows are missing, 10 are unexpected");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "binary(text)",
                "array(text)",
                "struct(text)",
                "map(1, text)",
                "text COLLATE UTF8_LCASE",
                "cast(text AS VARIANT)"
            })
    void everyTypeOfOpenLengthCountsTowardsIt(String column) {
        Dataset<Row> heavy =
                spark.range(10).selectExpr("repeat('x', 1100) AS text").selectExpr(column + " AS c");

        refused(() -> tight(heavy).extracting("c").hasSize(10), "extracting needs every row");
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 60})
    void textsAndNumbersComeBackInTheirOwnColumns(int width) {
        List<Object> values = IntStream.range(0, width)
                .<Object>mapToObj(i -> i % 3 == 1 ? "text " + i : i)
                .toList();
        Dataset<Row> frame =
                spark.range(1).select(values.stream().map(functions::lit).toArray(Column[]::new));

        assertThatFrame(frame).containsExactly(row(values.toArray()));
    }

    @Test
    void aFrameRightAtBothLimitsIsReadWhole() {
        Dataset<Row> full = spark.range(50).selectExpr("repeat('x', if(id = 49, 9951, 1)) AS text");
        FrameAssert chain = assertThatFrame(full).withClientLimit(49, 10_000).hasCount(50);

        chain.withClientLimit(50, 10_000).extracting("text").hasSize(50);
    }

    @Test
    void sortingPairsAGroupTooLargeForTheClient() {
        tight(rows(2_000, "id + 0.01").select("amount"))
                .withTolerance(0.1)
                .hasSameRowsAs(rows(2_000, "1999 - id").select("amount"));
    }

    @Test
    void hashesDecideMapsUnlessTheirValuesHaveATolerance() {
        Dataset<Row> maps = spark.range(200).selectExpr("id", "map('k', double(id)) AS m");
        Dataset<Row> changed = maps.selectExpr("id", "map('k', if(id = 150, 0, m.k)) AS m");

        tight(maps).contains(maps);
        fails(() -> tight(maps).matchingRowsBy("id").withTolerance(0.1).hasSameRowsAs(changed))
                .hasMessageStartingWith("1 of 200 rows differs");
    }

    @Test
    void containmentComputesTheRowsThatAreNoCandidates() {
        // Large enough for generated code, which computes a column only for the rows that a join keeps.
        Dataset<Row> broken = spark.range(30_000).selectExpr("id", "1 / id AS ratio");

        fails(() -> assertThatFrame(broken)
                        .comparingInSpark()
                        .ignoringColumns("ratio")
                        .doesNotContain(-7))
                .hasMessageContaining("DIVIDE_BY_ZERO");
        fails(() -> assertThatFrame(broken)
                        .comparingInSpark()
                        .withTolerance(0.1, "ratio")
                        .contains(row(1, 1)))
                .hasMessageContaining("DIVIDE_BY_ZERO");
    }

    @Test
    void containmentUnderAToleranceReadsOnlyCandidates() {
        FrameAssert chain = tight(rows(2_000, "id")).withTolerance(0.1, "amount");
        FrameAssert amounts = tight(rows(2_000, "id").select("amount")).withTolerance(0.1);

        chain.contains(row(1999, "n4", 1999.05)).doesNotContain(row(1999, "n4", 1999.5));
        fails(() -> chain.contains(row(1999, "n4", 1999.5))).hasMessageStartingWith("1 of 1 expected row is missing");
        fails(() -> chain.doesNotContain(row(1999, "n4", 1999.05))).hasMessageStartingWith("found 1 row");
        fails(() -> amounts.doesNotContain(1)).hasMessageStartingWith("found 1 row");
        refused(() -> amounts.contains(-5), "Filter the frame first");
        refused(() -> chain.contains(rows(2_000, "id + 1")), "Too many rows are expected");
        refused(() -> chain.differencesFrom(rows(2_000, "id + 1")).count(), "Too many rows differ");
    }

    @Test
    void specsThatSetDifferentFieldsNeedTheClient() {
        RowSpec[] specs = {RowSpec.with("id", 0), RowSpec.with("name", "n1").times(1_999)};

        failsWith(
                () -> tight(rows(2_001, "id")).containsExactlyInAnyOrder((Object[]) specs),
                "expected 2,000 rows but found 2,001");
        refused(() -> tight(rows(2_000, "id")).containsExactlyInAnyOrder((Object[]) specs), "Set the same fields");
    }

    @Test
    void differingFingerprintsNeverEndInAPass() {
        // The first scan finds the property unset and so sees a wrong row; all later ones do not.
        Dataset<Row> steady = spark.range(100).selectExpr("id", "true AS fine");
        String property = "rowsmith.test." + UUID.randomUUID();
        Dataset<Row> fickle = spark.range(0, 100, 1, 1)
                .selectExpr(
                        "id",
                        "if(id = 5, isnotnull(nullif(java_method('java.lang.System', 'setProperty', '" + property
                                + "', 'seen'), 'null')), true) AS fine");

        fails(() -> assertThatFrame(fickle).comparingInSpark().hasSameRowsAs(steady))
                .hasMessageContaining("a query is not deterministic");
    }

    @Test
    void framesOfTwoSessionsCompareByFingerprint() {
        SparkSession other = spark.newSession();

        tight(spark.range(2_000)).hasSameRowsAs(other.range(2_000));
        refused(() -> tight(spark.range(2_000)).withTolerance(1).hasSameRowsAs(other.range(1, 2_001)), "one session");
        refused(() -> tight(spark.range(2_000)).contains(other.range(1_000)), "one session");
        fails(() -> tight(spark.range(2_000)).hasSameRowsAs(other.range(2_001)))
                .hasMessageStartingWith("1 of 2,001 expected rows is missing");
        fails(() -> tight(spark.range(2_000)).hasSameRowsAs(other.range(9_000)))
                .hasMessageStartingWith("the frames differ (9,000 rows expected, 2,000 found)");
    }
}
