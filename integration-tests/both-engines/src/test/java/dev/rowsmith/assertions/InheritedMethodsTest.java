package dev.rowsmith.assertions;

import static dev.rowsmith.assertions.Failing.fails;
import static dev.rowsmith.assertions.Failing.isMisuse;
import static dev.rowsmith.assertions.FrameAssertions.assertThatFactory;
import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;
import static dev.rowsmith.factory.Frames.row;

import dev.rowsmith.factory.Factory;
import dev.rowsmith.factory.Frames;
import dev.rowsmith.junit.SparkTest;
import java.util.Comparator;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

/** What the assertions inherit from AssertJ keeps the promises of their own checks. */
@SparkTest
class InheritedMethodsTest {
    private static Dataset<Row> ids(Object id) {
        return Frames.of("id INT", row(id));
    }

    @Test
    void anAnalysisErrorIsNeverSwallowed(SparkSession spark) {
        FrameAssert broken = assertThatFrame(() -> spark.range(1).select("nope"));

        fails(() -> broken.satisfies(frame -> {})).hasMessageStartingWith("the frame cannot be analysed");
        fails(() -> broken.matches(frame -> true)).hasMessageStartingWith("the frame cannot be analysed");
    }

    @Test
    void aComparatorOfWholeFramesIsRefused() {
        isMisuse(
                () -> assertThatFrame(ids(1))
                        .usingComparator(Comparator.comparing(Object::toString))
                        .isEqualTo(ids(1)),
                "usingValueComparator");
    }

    @Test
    void membershipIsOfRows() {
        assertThatFrame(ids(1)).isIn(ids(2), Frames.of("other INT"), ids(1));
        fails(() -> assertThatFrame(ids(1)).isIn(ids(2), ids(3)))
                .hasMessageStartingWith("the frame equals none of 2 frames; against the first: 1 of 1 row differs");
        fails(() -> assertThatFrame(ids(1)).isIn(ids(1), ids(1).selectExpr("cast(id / 0 AS INT) AS id")))
                .hasMessageContaining("DIVIDE_BY_ZERO");
        isMisuse(() -> assertThatFrame(ids(1)).isIn(List.of()), "at least one frame");
    }

    @Test
    void aKeyFollowsTheOrderOfArrays() {
        Dataset<Row> arrays = Frames.of("a ARRAY<INT>", row("[1, 2]"), row("[2, 1]"));

        fails(() -> assertThatFrame(arrays).ignoringArrayOrder().hasUniqueKey("a"))
                .hasMessageStartingWith("2 of 2 rows share their a");
    }

    @Test
    void aFactorysOptionsAndComparatorsAreNeverDropped() {
        Factory factory = Factory.of("id INT");

        isMisuse(
                () -> assertThatFactory(factory).ignoringColumnOrder().isNotEqualTo(Factory.of("id INT")),
                "ignoringColumnOrder");
        isMisuse(
                () -> assertThatFactory(factory)
                        .usingComparator(Comparator.comparing(Object::toString))
                        .matchesTable("any"),
                "usingComparator");
    }
}
