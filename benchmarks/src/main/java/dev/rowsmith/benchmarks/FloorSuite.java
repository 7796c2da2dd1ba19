package dev.rowsmith.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The least that Spark needs for the small tests: one shared session and one collect a test, with no check of the schema. */
@WithoutRowsmith
class FloorSuite {
    private static final SparkSession SPARK = BareSession.start();

    @ParameterizedTest
    @MethodSource("dev.rowsmith.benchmarks.SmallTest#numbers")
    void test(int number) {
        SmallTest.run(
                number,
                data -> data.in(SPARK),
                (actual, expected) ->
                        assertThat(actual.collectAsList()).containsExactlyInAnyOrderElementsOf(expected.rows()));
    }
}
