package dev.rowsmith.junit;

import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;

import dev.rowsmith.assertions.FrameAssert;
import dev.rowsmith.junit.QueryOutcome.Answer;
import dev.rowsmith.junit.QueryOutcome.Refusal;
import dev.rowsmith.values.Rows;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.assertj.core.api.AbstractAssert;

/** Compares what Classic and Connect make of one query. See {@link QueryAssertions#assertThatQuery}. */
public class QueryAssert extends AbstractAssert<QueryAssert, Function<SparkSession, ? extends Dataset<?>>> {
    /** Prefer {@link QueryAssertions#assertThatQuery}. */
    public QueryAssert(Function<SparkSession, ? extends Dataset<?>> query) {
        super(query, QueryAssert.class);
    }

    /**
     * Passes if both engines give the same columns and the same rows in any order, or fail with the same error
     * condition. {@code spark -> spark.range(3)} passes; {@code spark -> spark.sql("SELECT uuid()")} fails.
     */
    public QueryAssert agreesAcrossEngines() {
        return agreesAcrossEngines(UnaryOperator.identity());
    }

    /** The same with options for comparing the rows, as in {@code rows -> rows.withTolerance(1e-9)}. */
    public QueryAssert agreesAcrossEngines(UnaryOperator<FrameAssert> options) {
        QueryOutcome classic = Scope.callOn(Engine.CLASSIC, spark -> QueryOutcome.of(actual, spark));
        QueryOutcome connect = Scope.callOn(Engine.CONNECT, spark -> QueryOutcome.of(actual, spark));
        SparkSession spark = Rows.activeSession();
        if (classic instanceof Answer expected && connect instanceof Answer found) {
            String name = descriptionText().isEmpty() ? "" : descriptionText() + ": ";
            options.apply(assertThatFrame(found.in(spark)))
                    .as("%sthe engines disagree; expected is Classic, actual is Connect", name)
                    .hasSameRowsAs(expected.in(spark));
        } else if (!(classic instanceof Refusal first && connect instanceof Refusal second && first.isSameAs(second))) {
            throw failed("The engines do not give the same rows or Spark error.", classic, connect);
        } else if (first.missingTable().filter(spark.catalog()::tableExists).isPresent()) {
            throw failed(
                    "The query reads a view of the test's session, but runs in new ones. Seed it inside the function.",
                    classic,
                    connect);
        }
        return myself;
    }

    private AssertionError failed(String verdict, QueryOutcome classic, QueryOutcome connect) {
        AssertionError error =
                failure("%s\n  Classic: %s\n  Connect: %s", verdict, classic.summary(), connect.summary());
        for (QueryOutcome outcome : new QueryOutcome[] {classic, connect}) {
            if (outcome instanceof Refusal refusal) {
                error.addSuppressed(refusal.error());
            }
        }
        return error;
    }
}
