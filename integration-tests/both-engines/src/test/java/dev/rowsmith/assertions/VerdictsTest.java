package dev.rowsmith.assertions;

import static dev.rowsmith.assertions.Failing.fails;
import static dev.rowsmith.factory.Frames.row;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.rowsmith.junit.SkipClusterGuard;
import dev.rowsmith.junit.SparkTest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Verdicts that other tools have got wrong, each on the client and in Spark. Rows are SQL {@code VALUES}. */
@SparkTest
@SkipClusterGuard(reason = "Its inputs are fixed, so a rerun would only repeat costly comparisons")
class VerdictsTest implements InterpretedOnConnect {
    private static final Named<UnaryOperator<FrameAssert>> PLAIN = Named.of("plain", chain -> chain);

    private static Named<UnaryOperator<FrameAssert>> within(double tolerance) {
        return Named.of("within " + tolerance, chain -> chain.withTolerance(tolerance));
    }

    private static Named<UnaryOperator<FrameAssert>> with(String name, UnaryOperator<FrameAssert> options) {
        return Named.of(name, options);
    }

    static Stream<Arguments> mustFail() {
        var anyOrder = with("any array order", FrameAssert::ignoringArrayOrder);
        var relative = with("within 10 %", chain -> chain.withRelativeTolerance(0.1));
        return Stream.of(
                arguments("double('NaN')", "1D", within(1e300)),
                arguments("1D", "double('NaN')", relative),
                arguments("1D", "double('inf')", relative),
                arguments("double('inf')", "double('-inf')", within(1e308)),
                arguments("cast(null AS DOUBLE)", "0D", within(1)),
                arguments("'a', 'a', 'b'", "'a', 'b', 'b'", PLAIN),
                arguments("'a'", "'a', 'b'", PLAIN),
                arguments("'a', 'b'", "'a'", PLAIN),
                arguments("1D, 1D", "1D", within(1)),
                arguments("(1, int(null))", "(int(null), 1)", PLAIN),
                arguments("('ab', 'c')", "('a', 'bc')", PLAIN),
                arguments("(1, 'a'), (2, 'b')", "(1, 'b'), (2, 'a')", PLAIN),
                arguments("array(array(1), array(2))", "array(array(1, 2))", PLAIN),
                arguments("(array(1), array(2, 3))", "(array(1, 2), array(3))", PLAIN),
                arguments("array(1, null)", "array(null, 1)", PLAIN),
                arguments("array(1, 1, 2)", "array(1, 2, 2)", anyOrder),
                arguments("array(1D, 5D)", "array(5D, 1D)", within(0.1)),
                arguments("cast(array() AS ARRAY<INT>)", "cast(null AS ARRAY<INT>)", PLAIN),
                arguments("cast(map() AS MAP<INT,INT>)", "cast(null AS MAP<INT,INT>)", PLAIN),
                arguments("(1, named_struct('a', int(null)))", "(1, cast(null AS STRUCT<a: INT>))", PLAIN),
                arguments("map('a', 1, 'b', 2)", "map('a', 2, 'b', 1)", PLAIN),
                arguments(
                        "array(struct(from_json('{\"a\":1,\"a\":2}', 'MAP<STRING,INT>') AS m))",
                        "array(struct(map('a', 2) AS m))",
                        PLAIN),
                arguments(
                        "100",
                        "103",
                        with(
                                "exact by name",
                                chain -> chain.withRelativeTolerance(0.05).withTolerance(0, "col1"))),
                arguments(
                        "array(struct(1D, 'a'), struct(5D, 'b'))",
                        "array(struct(1D, 'b'), struct(5D, 'a'))",
                        with(
                                "any array order within 0.1",
                                chain -> chain.ignoringArrayOrder().withTolerance(0.1))),
                arguments("cast(1.10000000000000000001 AS DECIMAL(38,20))", "cast(1 AS DECIMAL(38,20))", within(0.1)),
                arguments("map('a', 1D)", "map('a', 1.2D)", within(0.1)),
                arguments("map(1D, 1)", "map(1.01D, 1)", within(0.1)),
                arguments("'a' COLLATE UTF8_LCASE", "'A' COLLATE UTF8_LCASE", PLAIN),
                arguments("array('é' COLLATE UNICODE_CI_AI)", "array('e' COLLATE UNICODE_CI_AI)", PLAIN),
                arguments("cast(1 AS DECIMAL(10,2))", "cast(1 AS DECIMAL(10,3))", PLAIN),
                arguments("cast(map() AS MAP<STRING,INT>)", "cast(map() AS MAP<STRING,BIGINT>)", PLAIN),
                arguments("9007199254740993L", "9007199254740992L", within(0.5)),
                arguments("9007199254740994L", "9007199254740992L", within(1)),
                arguments("9223372036854775807L", "-9223372036854775807L", within(5)),
                arguments("10.02", "10.00", within(0.01)),
                arguments("111", "100", relative),
                arguments("timestamp'2024-01-01 00:00:01'", "timestamp'2024-01-01 00:00:00'", within(5)),
                arguments(
                        "timestamp_ntz'2024-01-01 00:00:01.000001'",
                        "timestamp_ntz'2024-01-01 00:00:00'",
                        with("a second", chain -> chain.withTimestampTolerance(Duration.ofSeconds(1)))),
                arguments(
                        "(1, 1)",
                        "(2, 1)",
                        with("key within 5", chain -> chain.withTolerance(5).matchingRowsBy("col1"))),
                arguments("(1D, 1D)", "(1D, 2D)", with("first within 5", chain -> chain.withTolerance(5, "col1"))),
                arguments("date'1582-10-10'", "date'1582-10-15'", PLAIN),
                arguments("INTERVAL '200000' DAY", "INTERVAL '200001' DAY", PLAIN),
                arguments("cast(X'FF' AS STRING)", "cast(X'FE' AS STRING)", PLAIN),
                arguments("parse_json('1')", "parse_json('\"1\"')", PLAIN),
                arguments("parse_json('null')", "cast(null AS VARIANT)", PLAIN),
                arguments("cast(date'2024-01-01' AS VARIANT)", "cast('2024-01-01' AS VARIANT)", PLAIN),
                arguments(
                        "cast(array(date'2024-01-01'::VARIANT, '2024-01-01'::VARIANT) AS VARIANT)",
                        "cast(array('2024-01-01'::VARIANT, date'2024-01-01'::VARIANT) AS VARIANT)",
                        PLAIN),
                arguments(
                        "'a'",
                        "'a'",
                        with(
                                "never",
                                chain -> chain.usingValueComparator(
                                        (one, other) -> one.length() + other.length(), String.class))));
    }

    static Stream<Arguments> mustPass() {
        return Stream.of(
                arguments(
                        "(double('NaN'), array(float('NaN')), map(1, double('NaN')), struct(double('NaN')))",
                        null,
                        PLAIN),
                arguments(
                        "(double('NaN'), 1D), (double('inf'), 2D)",
                        "(double('inf'), 2.1D), (double('NaN'), 1.1D)",
                        within(0.2)),
                arguments("(0D, array(0F))", "(-0D, array(-0F))", PLAIN),
                arguments("(X'01', map(1, 'a', 2, 'b'))", "(X'01', map(2, 'b', 1, 'a'))", PLAIN),
                arguments("(1.00, 'b'), (1.01, 'a')", "(1.01, 'b'), (1.00, 'a')", within(0.05)),
                arguments("(1.00D, 5D), (1.01D, 2D)", "(1.01D, 5D), (1.00D, 2D)", within(0.05)),
                arguments("1.0D, 1.1D", "1.1D, 1.2D", within(0.15)),
                arguments("1.1D, 1.0D", "1.1D, 1.2D", within(0.15)),
                arguments("10.00", "10.01", within(0.01)),
                arguments("(1.1D, 1.1F)", "(1.0D, 1.0F)", within(0.1)),
                arguments("110", "100", with("within 10 %", chain -> chain.withRelativeTolerance(0.1))),
                arguments("(1, null), (1, null), (null, 'a')", "(null, 'a'), (1, null), (1, null)", PLAIN),
                arguments("array(1)", "cast(array(1) AS ARRAY<INT>)", PLAIN),
                arguments(
                        "(1, array(named_struct('a', 1, 'b', 'x')))",
                        "(1, array(named_struct('b', 'x', 'a', 1)))",
                        with("any column order", FrameAssert::ignoringColumnOrder)),
                arguments("(1, named_struct('a', 1, 'a', 2, 'A.`', 3))", null, PLAIN),
                arguments("(1, int(null), 'x')", null, with("by key", chain -> chain.matchingRowsBy("col1", "col2"))),
                arguments(
                        "array(array(2, 1), array(3))",
                        "array(array(3), array(1, 2))",
                        with("any array order", FrameAssert::ignoringArrayOrder)),
                arguments(
                        "(array(1D, 5D), map('a', 1D))",
                        "(array(5.1D, 1.1D), map('a', 1.1D))",
                        with(
                                "any array order within 0.2",
                                chain -> chain.ignoringArrayOrder().withTolerance(0.2))),
                arguments(
                        "(timestamp'2024-01-01 00:00:01', timestamp_ntz'2024-01-01 00:00:00')",
                        "(timestamp'2024-01-01 00:00:00', timestamp_ntz'2024-01-01 00:00:01')",
                        with("a second", chain -> chain.withTimestampTolerance(Duration.ofSeconds(1)))),
                arguments(
                        "parse_json('{\"a\": 1.0, \"b\": [1, \"x\"]}')",
                        "parse_json('{\"b\": [1, \"x\"], \"a\": 1e0}')",
                        PLAIN),
                arguments("(INTERVAL '200000' DAY, cast(X'FF' AS STRING), make_interval(1, 2, 3))", null, PLAIN),
                arguments(
                        "(1, 'x'), (2, 'y')",
                        "(2, 'x'), (1, 'y')",
                        with("ignoring col2", chain -> chain.ignoringColumns("col2"))),
                arguments(
                        "array('a', null)",
                        "array('A', null)",
                        with(
                                "case-blind",
                                chain -> chain.usingValueComparator(String.CASE_INSENSITIVE_ORDER, String.class))));
    }

    @ParameterizedTest
    @MethodSource
    void mustFail(String actual, String expected, UnaryOperator<FrameAssert> options, SparkSession spark) {
        for (Where where : Where.values()) {
            fails(() -> options.apply(where.assertThatFrame(values(spark, actual)))
                            .hasSameRowsAs(values(spark, expected)))
                    .as("%s", where)
                    .hasNoCause()
                    .hasMessageFindingMatch("differ|missing|unexpected");
        }
    }

    @ParameterizedTest
    @MethodSource
    void mustPass(String actual, String expected, UnaryOperator<FrameAssert> options, SparkSession spark) {
        for (Where where : Where.values()) {
            options.apply(where.assertThatFrame(values(spark, actual)).as("%s", where))
                    .hasSameRowsAs(values(spark, Objects.requireNonNullElse(expected, actual)));
        }
    }

    @ParameterizedTest
    @EnumSource
    void copesWithOddNamesAndShapes(Where where, SparkSession spark) {
        Dataset<Row> odd = values(spark, "(1, 2, 'x', 'y')").toDF("a.b", "back`tick", "twice", "twice");
        Dataset<Row> noColumns = spark.range(10).select();

        where.assertThatFrame(odd)
                .hasSameRowsAs(odd)
                .hasSameRowsInOrderAs(odd)
                .hasUniqueKey("a.b")
                .hasCount(1);
        where.assertThatFrame(odd.limit(0)).hasSameRowsAs(odd.filter("false"));
        where.assertThatFrame(noColumns).hasSameRowsAs(noColumns).hasCount(10);
        fails(() -> where.assertThatFrame(odd).containsExactly(row(1, 2, "y", "x")))
                .hasMessageStartingWith("1 of 1 row differs");
        fails(() -> where.assertThatFrame(noColumns).hasSameRowsAs(noColumns.limit(9)))
                .hasMessage("1 of 10 rows is unexpected");
    }

    /** Spark's generated hash code and its interpreted one are separate implementations. */
    @Test
    void hashesSeeEveryPartOfAValue(SparkSession spark) {
        String[] columns = {
            "make_interval(0, 0, 0, int(id))",
            "array(make_interval(0, int(id)))",
            "cast(id AS DECIMAL(38,10))",
            "chr(id * 32 + 33) COLLATE UTF8_LCASE",
            "make_ym_interval(0, int(id))",
            "nullif(id, 1) * 0"
        };

        for (String column : columns) {
            fails(() -> Where.SPARK
                            .assertThatFrame(spark.range(1, 2).selectExpr(column + " AS v"))
                            .hasSameRowsAs(spark.range(2, 3).selectExpr(column + " AS v")))
                    .as(column)
                    .hasMessageFindingMatch("differs|missing");
        }
    }

    @Test
    void noCollationReachesTheHashes(SparkSession spark) {
        spark.conf().set("spark.sql.legacy.collationAwareHashFunctions", true);
        Dataset<Row> both = values(spark, "array('a' COLLATE UTF8_LCASE, 'A' COLLATE UTF8_LCASE)");

        Where.SPARK.assertThatFrame(both).ignoringArrayOrder().containsExactly(row(List.of("A", "a")));
        fails(() -> Where.SPARK.assertThatFrame(both).containsExactly(row(List.of("A", "a"))))
                .hasMessageStartingWith("1 of 1 row differs");
    }

    @Test
    void aRepeatedMapKeyIsNotLost(SparkSession spark) {
        Dataset<Row> twice = spark.sql("SELECT map(1, from_json('{\"a\":1,\"a\":2}', 'MAP<STRING,INT>')) AS m");

        fails(() -> FrameAssertions.assertThatFrame(twice).containsExactly(row(Map.of(1, Map.of("a", 2)))))
                .hasMessageContaining("a map with a key twice");
    }

    private static Dataset<Row> values(SparkSession spark, String rows) {
        return spark.sql("SELECT * FROM VALUES " + rows);
    }
}
