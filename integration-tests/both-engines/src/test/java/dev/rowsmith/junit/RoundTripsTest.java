package dev.rowsmith.junit;

import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;
import static dev.rowsmith.factory.Frames.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsmith.factory.Frames;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated
class RoundTripsTest {
    @SparkTest(conf = "spark.connect.grpc.interceptor.classes=dev.rowsmith.junit.CallCounter")
    static class Chains {
        @Test
        void aChainOnOneFrame(SparkSession spark) {
            Dataset<Row> ids = spark.range(2).toDF();

            assertThat(CallCounter.callsOf(
                            spark,
                            () -> assertThatFrame(ids)
                                    .isNotEmpty()
                                    .hasCount(2)
                                    .hasColumns("id")
                                    .containsExactlyInAnyOrder(row(0), row(1))))
                    .containsExactly("AnalyzePlan", "ExecutePlan");
        }

        @Test
        void aComparisonOfTwoQueries(SparkSession spark) {
            List<String> calls = CallCounter.callsOf(
                    spark, () -> assertThatFrame(spark.range(2)).hasCount(2).hasSameRowsAs(spark.range(2)));

            // The third analysis makes sure that no table is compared with itself.
            assertThat(calls)
                    .containsExactlyInAnyOrder(
                            "AnalyzePlan", "ExecutePlan", "AnalyzePlan", "ExecutePlan", "AnalyzePlan");
        }

        @Test
        void anExpectedFrameMadeOfValuesIsFree(SparkSession spark) {
            Dataset<Row> expected = Frames.of("id BIGINT", row(0), row(1));

            assertThat(CallCounter.callsOf(
                            spark, () -> assertThatFrame(spark.range(2)).hasSameRowsAs(expected)))
                    .containsExactly("AnalyzePlan", "ExecutePlan");
        }
    }

    @Test
    void aPassingChainCostsOneAnalysisAndOneExecutionPerFrame() {
        Outcome.of(Map.of("rowsmith.mode", "connect"), Chains.class).assertAllPassed(3);
    }
}
