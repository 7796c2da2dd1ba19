package dev.rowsmith.assertions;

import static dev.rowsmith.assertions.Failing.fails;
import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;

import dev.rowsmith.junit.SparkTest;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

/** {@code ignoringColumnTypes} together with the options that pair or leave out fields. */
@SparkTest
class IgnoredTypesTest {
    private static Dataset<Row> one(String column) {
        return SparkSession.active().range(1).selectExpr(column);
    }

    @Test
    void retypingPairsFieldsAsTheOtherOptionsDo() {
        Dataset<Row> actual = one("array(named_struct('a', 1, 'b', 2)) AS s");
        FrameAssert byPosition = assertThatFrame(actual).ignoringColumnNames().ignoringColumnTypes();

        fails(() -> byPosition.hasSameRowsAs(one("array(named_struct('b', 2L, 'a', 1L)) AS s")))
                .hasMessageContaining("s[0].a");
        byPosition.hasSameRowsAs(one("array(named_struct('b', 1L, 'x', '2')) AS t"));
    }

    @Test
    void retypingLeavesIgnoredFieldsAlone() {
        Function<String, FrameAssert> chain = actual ->
                assertThatFrame(one(actual + " AS s")).ignoringColumns("s.b").ignoringColumnTypes();
        Dataset<Row> expected = one("named_struct('b', 'text', 'a', 1L) AS s");

        chain.apply("named_struct('a', 1)").hasSameRowsAs(expected);
        chain.apply("named_struct('a', 1, 'b', 5)").hasSameRowsAs(expected);
        fails(() -> chain.apply("named_struct('a', 2)").hasSameRowsAs(expected)).hasMessageContaining("s.a");
    }

    @Test
    void retypingDoesNotMergeMapKeys() {
        fails(() -> assertThatFrame(one("map(1, 5) AS m"))
                        .ignoringColumnTypes()
                        .hasSameRowsAs(one("map('1', 5, '01', 5) AS m")))
                .hasMessageContaining("twice");
    }
}
