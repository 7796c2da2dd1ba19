package dev.rowsmith.assertions.internal.compare;

import dev.rowsmith.assertions.internal.rule.Alignment;
import dev.rowsmith.assertions.internal.rule.Matching;
import dev.rowsmith.assertions.internal.rule.Side;
import dev.rowsmith.assertions.internal.rule.StructRule;
import dev.rowsmith.assertions.internal.spark.Fingerprint;
import dev.rowsmith.assertions.internal.spark.Frame;
import dev.rowsmith.assertions.internal.text.CheckFailure;
import dev.rowsmith.assertions.internal.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.Row;

/**
 * Compares frames that are too large for the client. They are equal if their {@link Fingerprint}s are. Otherwise Spark
 * filters out the rows that are known to match, and the client compares the rest with the rule that it applies to small
 * frames.
 */
final class LargeComparison {
    private final Comparison comparison;
    private final SparkSide actual;
    private final SparkSide expected;

    LargeComparison(Comparison comparison) {
        this.comparison = comparison;
        this.actual = comparison.side(Side.ACTUAL);
        this.expected = comparison.side(Side.EXPECTED);
    }

    Diff diff() {
        if (comparison.expected().isPartial()) throw partialSpecs();
        computeLeftOut(comparison.actual());
        computeLeftOut(comparison.expected());
        Fingerprint found = actual.fingerprint();
        Fingerprint wanted = expected.fingerprint();
        if (found.equals(wanted)) return judge(found, wanted, List.of(), List.of());

        Diff diff = comparison.rule().isDecidedByHash()
                ? loneDifferences(found, wanted)
                        .or(() -> fewDifferences(found, wanted))
                        .orElseGet(() -> new ManyDifferences(comparison, wanted.rows(), found.rows()).diff())
                : new SortedPairs(comparison, wanted.rows(), found.rows()).diff();
        if (diff.isEmpty() && !found.firstLanes().equals(wanted.firstLanes())) throw nothingToShow();
        return diff;
    }

    static CheckFailure nothingToShow() {
        return new CheckFailure("the frames differ, but a second look found no row to show. Either a query is not"
                + " deterministic (rand, uuid, a limit with no order), or the difference lies in " + Comparison.DAMAGE
                + ".");
    }

    private RuntimeException partialSpecs() {
        long found = comparison.actual().count();
        long wanted = comparison.expected().count();
        if (found != wanted)
            return new CheckFailure("expected " + Words.count(wanted, "row") + " but found " + Words.number(found));
        return comparison
                .actual()
                .limits()
                .refuse(
                        "Specs that set different fields are compared on the client, and this frame is large",
                        "Set the same fields in each spec");
    }

    /** Computes the ignored columns too. A small frame fails if one of them throws, so a large one must as well. */
    private void computeLeftOut(Frame frame) {
        if (Alignment.leafCount(frame.schema())
                > Alignment.leafCount(comparison.rule().dataType())) frame.count();
    }

    /** Reads only the rows that the fingerprints point to, and accepts them if they account for every differing bucket. */
    private Optional<Diff> loneDifferences(Fingerprint found, Fingerprint wanted) {
        return found.loneRows(wanted)
                .flatMap(rows -> judgePart(found, wanted, side -> side.withHashes(rows))
                        .filter(diff ->
                                diff.missing().size() + diff.unexpected().size() == rows.size()));
    }

    /** Reads the buckets that differ, if they are few enough. This needs no shuffle. */
    private Optional<Diff> fewDifferences(Fingerprint found, Fingerprint wanted) {
        List<Long> buckets = found.differingBuckets(wanted);
        int most = comparison.actual().limits().rows(comparison.actual().schema());
        if (found.rows(buckets) > most || wanted.rows(buckets) > most) return Optional.empty();
        return judgePart(
                found,
                wanted,
                side -> side.where(
                        Fingerprint.bucket(side.hashes().exactPart(0)).isInCollection(buckets)));
    }

    /** Empty if the part of either side is too large for the client. */
    private Optional<Diff> judgePart(Fingerprint found, Fingerprint wanted, Function<SparkSide, Frame> part) {
        return part.apply(actual)
                .rows()
                .flatMap(rows -> part.apply(expected).rows().map(others -> judge(found, wanted, rows, others)));
    }

    private Diff judge(Fingerprint found, Fingerprint wanted, List<Row> actualRows, List<Row> expectedRows) {
        StructRule rule = comparison.rule();
        return Diff.complete(rule, wanted.rows(), found.rows(), Matching.unmatched(rule, actualRows, expectedRows));
    }
}
