package dev.rowsmith.assertions;

import static dev.rowsmith.assertions.Failing.fails;
import static dev.rowsmith.assertions.Failing.failsWith;
import static dev.rowsmith.assertions.Failing.isMisuse;
import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;
import static dev.rowsmith.factory.Frames.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowsmith.junit.SparkTest;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@SparkTest
class SparkErrorsTest {
    @Test
    void anAnalysisErrorReadsTheSameOnBothEngines(SparkSession spark) {
        failsWith(
                () -> assertThatFrame(() -> spark.range(1).select("nope")).hasColumns("nope"),
                "the frame cannot be analysed: [UNRESOLVED_COLUMN.WITH_SUGGESTION] A column, variable, or function parameter"
                        + " with name `nope` cannot be resolved. Did you mean one of the following? [`id`].");
        fails(() -> assertThatFrame(() -> spark.range(1).select("nope")).isNotNull())
                .hasCauseInstanceOf(AnalysisException.class);
        fails(() -> assertThatFrame(() -> spark.range(1).select("nope")).isNull())
                .hasMessageStartingWith("the frame cannot be analysed");
    }

    @ParameterizedTest
    @EnumSource
    void noCheckOfRowsPassesIfAColumnThrows(Where where, SparkSession spark) {
        Dataset<Row> broken = spark.range(2).selectExpr("id", "1 / id AS share");
        Dataset<Row> ids = spark.range(2).toDF();

        List<Consumer<FrameAssert>> checks = List.of(
                chain -> chain.hasCount(2),
                FrameAssert::isComputable,
                chain -> chain.allMatch("id >= 0"),
                chain -> chain.hasUniqueKey("id"),
                chain -> chain.hasNoNulls("id"),
                chain -> chain.hasKeysIn(ids, "id"),
                chain -> chain.isSortedBy("id"),
                chain -> chain.ignoringColumns("share").contains(row(1)),
                chain -> chain.ignoringColumns("share").doesNotContain(row(5)),
                chain -> chain.ignoringColumns("share").hasSameRowsAs(ids));
        assertThat(checks)
                .allSatisfy(check -> fails(() -> check.accept(where.assertThatFrame(broken)))
                        .hasMessageStartingWith("the frame fails in execution: [DIVIDE_BY_ZERO]"));
        fails(() -> where.assertThatFrame(ids).ignoringColumns("share").hasSameRowsAs(broken))
                .hasMessageStartingWith("the expected frame fails in execution: [DIVIDE_BY_ZERO]");
    }

    @Test
    void expectsAnAnalysisError(SparkSession spark) {
        assertThatFrame(() -> spark.range(1).select("nope"))
                .failsAnalysisWith("UNRESOLVED_COLUMN")
                .failsAnalysisWith("UNRESOLVED_COLUMN.WITH_SUGGESTION");
        assertThatFrame(() -> spark.sql("SELEC 1")).failsAnalysisWith("PARSE_SYNTAX_ERROR");

        failsWith(
                () -> assertThatFrame(() -> spark.range(1).selectExpr("1 / id")).failsAnalysisWith("DIVIDE_BY_ZERO"),
                "expected analysis to fail with DIVIDE_BY_ZERO, but it passes");
        fails(() -> assertThatFrame(() -> spark.range(1).select("nope")).failsAnalysisWith("UNRESOLVED"))
                .hasMessageStartingWith(
                        "expected analysis to fail with UNRESOLVED, but the frame cannot be analysed: [UNRESOLVED_COLUMN");
        isMisuse(() -> assertThatFrame(spark.range(1)).failsAnalysisWith(""), "Name Spark's error condition");
    }

    @Test
    void expectsAnExecutionError(SparkSession spark) {
        assertThatFrame(() -> spark.range(1).selectExpr("1 / 0")).failsExecutionWith("DIVIDE_BY_ZERO");
        assertThatFrame(spark.range(50_000).selectExpr("1 / (49999 - id)")).failsExecutionWith("DIVIDE_BY_ZERO");

        failsWith(
                () -> assertThatFrame(spark.range(2)).failsExecutionWith("DIVIDE_BY_ZERO"),
                "expected execution to fail with DIVIDE_BY_ZERO, but the frame gives 2 rows");
        fails(() -> assertThatFrame(() -> spark.range(1).select("nope")).failsExecutionWith("UNRESOLVED_COLUMN"))
                .hasMessageContaining("but the frame cannot be analysed");
        fails(() -> assertThatFrame(spark.range(1).selectExpr("1 / id")).failsExecutionWith("CAST_INVALID_INPUT"))
                .hasMessageContaining("but the frame fails in execution: [DIVIDE_BY_ZERO]");
    }

    @Test
    void anErrorInTheTestsOwnCodeIsNoVerdict() {
        assertThatThrownBy(() -> assertThatFrame(() -> {
                            throw new IllegalStateException("mine");
                        })
                        .failsAnalysisWith("ANY"))
                .isInstanceOf(IllegalStateException.class)
                .hasMessage("mine");
    }

    @Test
    void aNullFrameFailsEveryCheck(SparkSession spark) {
        Dataset<Row> none = null;

        failsWith(() -> assertThatFrame(none).isEmpty(), "the frame is null");
        failsWith(() -> assertThatFrame(none).hasSameRowsAs(none), "the frame is null");
        failsWith(() -> assertThatFrame(() -> none).failsAnalysisWith("ANY"), "the frame is null");
        failsWith(() -> assertThatFrame(spark.range(0)).hasSameRowsAs(none), "the expected frame is null");
    }

    @Test
    void aStreamIsRefused(SparkSession spark) {
        Dataset<Row> stream = spark.readStream().format("rate").load();

        assertThatFrame(stream).hasColumns("timestamp", "value");
        isMisuse(() -> assertThatFrame(stream).isEmpty(), "is a stream");
        isMisuse(() -> assertThatFrame(stream).allMatch("value > 0"), "is a stream");
    }

    @Test
    void aChainRunsTheQueryOnce(SparkSession spark) {
        // Connect draws new values for each action, so only one read can give the same ones twice.
        FrameAssert chain = assertThatFrame(spark.range(3).selectExpr("uuid() AS id"));

        chain.hasCount(3).containsExactlyElementsOf(chain.extracting("id").actual());
    }
}
