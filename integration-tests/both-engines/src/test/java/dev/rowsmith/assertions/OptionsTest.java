package dev.rowsmith.assertions;

import static dev.rowsmith.assertions.Failing.fails;
import static dev.rowsmith.assertions.Failing.isMisuse;
import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;
import static dev.rowsmith.factory.Frames.row;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.rowsmith.factory.Frames;
import dev.rowsmith.junit.SparkTest;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

@SparkTest
class OptionsTest {
    private static final String ORDER = "id INT, at TIMESTAMP, items ARRAY<STRUCT<sku: STRING, price: DOUBLE>>";

    private static Dataset<Row> order(String at, double price) {
        return Frames.of(ORDER, row(1, at, List.of(row("a", price))));
    }

    @ParameterizedTest
    @EnumSource
    void ignoresAndSelectsNestedPaths(Where where) {
        Dataset<Row> actual = order("2024-01-01", 1);
        Dataset<Row> expected = order("2024-01-02", 2);

        where.assertThatFrame(actual).ignoringColumns("AT", "items.price").hasSameRowsAs(expected);
        where.assertThatFrame(actual).comparingOnlyColumns("id", "`items`.sku").hasSameRowsAs(expected);
        where.assertThatFrame(actual)
                .ignoringColumns("at")
                .withTolerance(1, "items.price")
                .hasSameRowsAs(expected.drop("at"));
        fails(() -> where.assertThatFrame(actual)
                        .ignoringColumns("at", "items.sku")
                        .hasSameRowsAs(expected))
                .hasMessageContaining("items[0].price");
        fails(() -> where.assertThatFrame(actual).comparingOnlyColumns("items").hasSameRowsAs(expected))
                .hasMessageContaining("items[0].price");
    }

    @Test
    void pairsColumnsByNameCaseOrPosition() {
        Dataset<Row> actual = Frames.of("a INT, b INT", row(1, 2));

        assertThatFrame(actual).ignoringColumnOrder().hasSameRowsAs(actual.select("b", "a"));
        assertThatFrame(actual).ignoringColumnNameCase().hasSameRowsAs(actual.toDF("A", "B"));
        assertThatFrame(actual)
                .ignoringColumnNames()
                .ignoringColumns("a")
                .hasSameRowsAs(Frames.of("x INT, y INT", row(9, 2)));
        fails(() -> assertThatFrame(actual).hasSameRowsAs(actual.toDF("A", "B")))
                .hasMessageStartingWith("the schema differs in 4 places");
        fails(() -> assertThatFrame(actual).ignoringColumnOrder().hasSameRowsAs(actual.toDF("b", "a")))
                .hasMessageContaining("missing");
        fails(() -> assertThatFrame(actual).ignoringColumnNames().hasSameRowsAs(actual.select("b", "a")))
                .hasMessageContaining("missing");
    }

    @Test
    void readsExpectedValuesAsTheActualTypes() {
        Dataset<Row> actual = Frames.of("n BIGINT, d DATE, l ARRAY<DOUBLE>", row(1, "2024-03-01", List.of(2)));
        String other = "n DECIMAL(3,1), d STRING, l ARRAY<INT>";

        assertThatFrame(actual).ignoringColumnTypes().hasSameRowsAs(Frames.of(other, row(1, "2024-03-01", List.of(2))));
        fails(() -> assertThatFrame(actual)
                        .ignoringColumnTypes()
                        .hasSameRowsAs(Frames.of(other, row(2, "2024-03-01", List.of(2)))))
                .hasMessageStartingWith("1 of 1 row differs");
        fails(() -> assertThatFrame(actual)
                        .ignoringColumnTypes()
                        .hasSameRowsAs(Frames.of(other, row(1.4, "2024-03-01", List.of(2)))))
                .hasMessageContaining("its fraction would be lost");
    }

    @Test
    void checksNullabilityAndMetadataOnlyWhenAsked() {
        Dataset<Row> actual = Frames.of("s STRUCT<n: INT NOT NULL COMMENT 'count'>");
        String loose = "s STRUCT<n: INT>";

        assertThatFrame(actual)
                .hasSchema(loose)
                .checkingNullability()
                .checkingMetadata()
                .hasSchema(actual.schema());
        fails(() -> assertThatFrame(actual).checkingNullability().hasSchema(loose))
                .hasMessageContaining("s.n    | nullable | NOT NULL");
        fails(() -> assertThatFrame(actual).checkingMetadata().hasSameRowsAs(Frames.of(loose)))
                .hasMessageContaining("s.n (metadata) | {}       | {\"comment\":\"count\"}");
    }

    @Test
    void aColumnsComparatorSeesActualThenExpected() {
        Dataset<Row> actual = Frames.of("a STRING, b STRING", row("prefix-1", "x"));
        Comparator<String> startsWith = (found, wanted) -> found.startsWith(wanted) ? 0 : 1;

        assertThatFrame(actual)
                .usingValueComparator(startsWith, String.class, "a")
                .containsExactly(row("prefix", "x"));
        fails(() -> assertThatFrame(actual)
                        .usingValueComparator(startsWith, String.class, "a")
                        .containsExactly(row("prefix", "")))
                .hasMessageContaining("| b ");
    }

    static Stream<Arguments> anOptionThatDoesNothingIsAnError() {
        return Stream.of(
                misuse(
                        chain -> chain.ignoringColumns("ids"),
                        "ignoringColumns: there is no column ids; did you mean id?"),
                misuse(chain -> chain.comparingOnlyColumns("items.prize"), "did you mean price?"),
                misuse(chain -> chain.ignoringColumns("id.x"), "id has no fields"),
                misuse(chain -> chain.ignoringColumns(), "needs at least one column"),
                misuse(chain -> chain.ignoringColumns("id", "at", "items"), "Every column is ignored"),
                misuse(chain -> chain.withTolerance(1, "at"), "withTolerance: at holds no number"),
                misuse(chain -> chain.withTimestampTolerance(Duration.ZERO, "id"), "id holds no timestamp"),
                misuse(chain -> chain.ignoringArrayOrder("id"), "id holds no array"),
                misuse(chain -> chain.withTolerance(Double.NaN), "must be a finite number"),
                misuse(chain -> chain.withRelativeTolerance(-1), "zero or more"),
                misuse(
                        chain -> chain.matchingRowsBy("id").ignoringColumns("id"),
                        "id is not compared, so it cannot pair rows"),
                misuse(chain -> chain.matchingRowsBy("items.sku"), "takes whole columns"),
                misuse(chain -> chain.ignoringColumnNames().ignoringColumnOrder(), "cannot be paired"),
                misuse(
                        chain -> chain.usingValueComparator(Long::compare, Long.class),
                        "no compared column holds java.lang.Long"),
                misuse(
                        chain -> chain.usingValueComparator(Long::compare, Long.class, "id"),
                        "are of java.lang.Integer"));
    }

    private static Arguments misuse(UnaryOperator<FrameAssert> options, String message) {
        return arguments(message, options);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void anOptionThatDoesNothingIsAnError(String message, UnaryOperator<FrameAssert> options) {
        Dataset<Row> order = order("2024-01-01", 1);

        isMisuse(() -> options.apply(assertThatFrame(order)).hasSameRowsAs(order), message);
    }
}
