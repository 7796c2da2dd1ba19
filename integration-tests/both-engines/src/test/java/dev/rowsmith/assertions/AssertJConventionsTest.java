package dev.rowsmith.assertions;

import static dev.rowsmith.assertions.Failing.fails;
import static dev.rowsmith.assertions.Failing.failsWith;
import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsmith.junit.SparkTest;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

@SparkTest
class AssertJConventionsTest {
    @Test
    void softAssertionsRecordOneFailurePerBrokenCheck(SparkSession spark) {
        FrameSoftAssertions softly = new FrameSoftAssertions();

        softly.assertThatFrame(spark.range(2))
                .as("ids")
                .isEmpty()
                .hasCount(2)
                .withTolerance(1)
                .containsExactly(5, 6)
                .extracting("id")
                .contains(1)
                .doesNotContain(0)
                .contains(7);
        softly.assertThatFrame(() -> spark.range(1).select("nope"))
                .failsAnalysisWith("UNRESOLVED_COLUMN")
                .hasCount(1);

        assertThat(softly.errorsCollected())
                .satisfiesExactly(
                        error -> assertThat(error).hasMessageStartingWith("[ids] expected no rows but found 2"),
                        error -> assertThat(error).hasMessageStartingWith("[ids] 2 of 2 expected rows are missing"),
                        error -> assertThat(error).hasMessageContaining("not to contain"),
                        error -> assertThat(error).hasMessageContaining("could not find"),
                        error -> assertThat(error).hasMessageStartingWith("the frame cannot be analysed"));
    }

    @Test
    void aSoftBlockFailsAtItsEnd(SparkSession spark) {
        fails(() -> FrameSoftAssertions.assertFramesSoftly(softly ->
                        softly.assertThatFrame(spark.range(0)).hasCount(1).hasColumns("x")))
                .hasMessageContainingAll("2 failures", "expected 1 row", "missing x");
    }

    @Test
    void narrowsFromAnyObject(SparkSession spark) {
        Map<String, Object> outputs = Map.of("ids", spark.range(0));

        assertThat(outputs).extractingByKey("ids", FrameAssertions.FRAME).isEmpty();
        failsWith(
                () -> assertThat(outputs.get("ids"))
                        .asInstanceOf(FrameAssertions.FRAME)
                        .hasCount(1),
                "expected 1 row but found none");
    }

    @Test
    void narrowsSoftly(SparkSession spark) {
        FrameSoftAssertions softly = new FrameSoftAssertions();

        softly.assertThat((Object) spark.range(0))
                .asInstanceOf(FrameAssertions.FRAME)
                .hasCount(1)
                .hasCount(2);

        assertThat(softly.errorsCollected()).hasSize(2);
    }

    @Test
    void honoursAnOverridingMessage(SparkSession spark) {
        failsWith(() -> assertThatFrame(spark.range(1)).withFailMessage("mine").containsExactly(2), "mine");
    }
}
