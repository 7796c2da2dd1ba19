package dev.rowsmith.assertions;

import static dev.rowsmith.assertions.Failing.fails;
import static dev.rowsmith.assertions.Failing.failsWith;
import static dev.rowsmith.assertions.Failing.isMisuse;
import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;
import static dev.rowsmith.factory.Frames.row;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowsmith.factory.Frames;
import dev.rowsmith.junit.SparkTest;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

/** Checks that users write themselves. */
@SparkTest
class OwnCheckTest {
    // snippet: own-check
    static final FrameCheck BALANCED_LEDGER = frame -> {
        frame.requireAll(col("amount").notEqual(0), "an entry moves money");

        List<Row> entries = frame.rows();
        long balance =
                entries.stream().mapToLong(entry -> entry.<Long>getAs("amount")).sum();
        if (balance != 0) frame.fail("the ledger is off by " + balance, entries);
    };
    // end snippet

    private static Dataset<Row> ledger(Object last) {
        return Frames.of("account STRING, amount BIGINT", row("cash", 5), row("sales", last));
    }

    @Test
    void passesAndFailsWithATable() {
        Dataset<Row> ledger = ledger(-5);
        // snippet: own-check-use
        assertThatFrame(ledger).hasCount(2).passes(BALANCED_LEDGER);
        // end snippet

        failsWith(() -> assertThatFrame(ledger(-4)).as("March").passes(BALANCED_LEDGER), """
                [March] the ledger is off by 1

                  account | amount
                  "cash"  |      5
                  "sales" |     -4
                """);
        failsWith(() -> assertThatFrame(ledger(null)).passes(BALANCED_LEDGER), """
                1 of 2 rows breaks the rule: an entry moves money

                  account | amount
                  "sales" |   null
                """);
    }

    @Test
    void isSoftInASoftChain() {
        FrameSoftAssertions softly = new FrameSoftAssertions();

        softly.assertThatFrame(ledger(-4))
                .passes(frame -> frame.requireAll(entry -> entry.getLong(1) > 0, "no credit"))
                .passes(frame -> frame.requireAll(entry -> true, "anything"))
                .passes(frame -> assertThat(frame.count()).isZero())
                .passes(frame -> frame.fail("mine"));

        assertThat(softly.assertionErrorsCollected())
                .satisfiesExactly(
                        error -> assertThat(error).hasMessageStartingWith("1 of 2 rows breaks the rule: no credit"),
                        error -> assertThat(error).hasMessageContaining("expected: 0L"),
                        error -> assertThat(error).hasMessageStartingWith("mine"));
    }

    @Test
    void keepsToTheChainsReadingAndLimits(SparkSession spark) {
        FrameAssert large = assertThatFrame(spark.range(10)).withClientLimit(5, 1_000);

        fails(() -> large.passes(frame -> frame.requireAll(col("id").lt(7), "one digit below 7")))
                .hasMessageStartingWith("3 of 10 rows break the rule");
        assertThatThrownBy(() -> large.passes(FrameView::rows))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("withClientLimit");
        fails(() -> assertThatFrame(spark.range(1).selectExpr("1 / id")).passes(frame -> {}))
                .hasMessageContaining("DIVIDE_BY_ZERO");
        isMisuse(() -> large.passes(frame -> frame.fail("odd", List.of(row("text")))), "rows that rows() gave");
    }
}
