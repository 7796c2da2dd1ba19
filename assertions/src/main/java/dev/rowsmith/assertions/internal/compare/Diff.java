package dev.rowsmith.assertions.internal.compare;

import dev.rowsmith.assertions.internal.rule.Matching;
import dev.rowsmith.assertions.internal.rule.StructRule;
import java.util.List;
import org.apache.spark.sql.Row;

/**
 * How two multisets of rows differ.
 *
 * @param missing expected rows with no match: all of them if {@code complete}, else a sample
 * @param unexpected the same for actual rows
 * @param columns the columns known to differ, when the sample cannot tell
 */
public record Diff(
        StructRule rule,
        Totals totals,
        List<Row> missing,
        List<Row> unexpected,
        boolean complete,
        List<String> columns) {
    /**
     * Counts over the whole frames.
     *
     * @param sameKey how many of the missing rows have an unexpected row with their key
     * @param upperBound whether a longer search might pair some of the rows that were counted
     */
    public record Totals(
            long expectedRows, long actualRows, long missing, long unexpected, long sameKey, boolean upperBound) {}

    /** A diff that holds every unmatched row. */
    public static Diff complete(StructRule rule, long expectedRows, long actualRows, Matching.Unmatched<Row> left) {
        return complete(rule, expectedRows, actualRows, new Matching.Outcome<>(left, true));
    }

    static Diff complete(StructRule rule, long expectedRows, long actualRows, Matching.Outcome<Row> outcome) {
        Matching.Unmatched<Row> left = outcome.left();
        Totals totals = new Totals(
                expectedRows,
                actualRows,
                left.missing().size(),
                left.unexpected().size(),
                0,
                !outcome.fewest());
        return new Diff(rule, totals, left.missing(), left.unexpected(), true, List.of());
    }

    public boolean isEmpty() {
        return totals.missing() == 0 && totals.unexpected() == 0;
    }
}
