package dev.rowsmith.assertions.internal.compare;

import static dev.rowsmith.assertions.internal.spark.Hashes.HASH0;
import static dev.rowsmith.assertions.internal.spark.Hashes.HASH1;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import dev.rowsmith.assertions.internal.rule.Side;
import dev.rowsmith.assertions.internal.rule.StructRule.Member;
import dev.rowsmith.assertions.internal.spark.Groups;
import dev.rowsmith.assertions.internal.spark.Hashes;
import dev.rowsmith.assertions.internal.text.CheckFailure;
import dev.rowsmith.assertions.internal.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;

/**
 * Counts the differing rows in Spark and fetches a sample, when there are too many for the client. The rule must be
 * decided by hash. Only hashes are shuffled.
 */
final class ManyDifferences {
    private static final int SAMPLED = 200;
    private static final String GROUP = "group";
    private static final String SURPLUS = "surplus";

    private final Comparison comparison;
    private final SparkSide actual;
    private final SparkSide expected;
    private final long expectedRows;
    private final long actualRows;

    ManyDifferences(Comparison comparison, long expectedRows, long actualRows) {
        this.comparison = comparison;
        this.actual = comparison.side(Side.ACTUAL);
        this.expected = comparison.side(Side.EXPECTED);
        this.expectedRows = expectedRows;
        this.actualRows = actualRows;
    }

    Diff diff() {
        if (!comparison.isOneSession()) {
            throw new CheckFailure("the frames differ (" + Words.count(expectedRows, "row") + " expected, "
                    + Words.number(actualRows) + " found). Build both in one session to see where.");
        }
        List<Member> members = comparison.rule().members();
        boolean keyed = members.stream().anyMatch(Member::isKey);
        List<Member> differing = actualRows == expectedRows ? differingColumns() : List.of();
        // Without a key, rows are grouped by the columns that agree, so that the sample has similar rows side by side.
        Predicate<Member> grouping = keyed ? Member::isKey : member -> !differing.contains(member);
        Dataset<Row> both = weighted(actual, grouping, 1).union(weighted(expected, grouping, -1));
        Dataset<Row> surplus = Groups.aggregate(
                        both,
                        List.of(GROUP, HASH0, HASH1),
                        functions.sum(SURPLUS).as(SURPLUS))
                .filter(col(SURPLUS).notEqual(0));
        List<Row> sampled =
                wholeGroups(surplus.orderBy(GROUP, HASH0, HASH1).limit(SAMPLED).collectAsList());
        return new Diff(
                comparison.rule(),
                totals(surplus, keyed),
                rows(expected, sampled, -1),
                rows(actual, sampled, 1),
                false,
                differing.stream().map(Member::name).toList());
    }

    private static Dataset<Row> weighted(SparkSide side, Predicate<Member> grouping, int weight) {
        return side.hashes()
                .rows(Map.of(GROUP, side.hashes(grouping).whole(0)))
                .select(col(GROUP), col(HASH0), col(HASH1), lit(weight).as(SURPLUS));
    }

    private List<Member> differingColumns() {
        List<Member> values = comparison.rule().members().stream()
                .filter(member -> !member.isKey())
                .toList();
        if (values.isEmpty()) return values;
        Row found = columnSums(actual, values);
        Row wanted = columnSums(expected, values);
        return IntStream.range(0, values.size())
                .filter(i -> !Objects.equals(found.get(i), wanted.get(i)))
                .mapToObj(values::get)
                .toList();
    }

    /** A checksum per column. It only picks the columns to show, so 32 bits are enough. */
    private static Row columnSums(SparkSide side, List<Member> values) {
        Column[] sums = values.stream()
                .map(value -> side.hashes(member -> member.isKey() || member.equals(value))
                        .whole(0))
                .map(hash -> functions.sum(functions.shiftright(hash, Integer.SIZE)))
                .toArray(Column[]::new);
        return side.dataset().select(sums).collectAsList().get(0);
    }

    private Diff.Totals totals(Dataset<Row> surplus, boolean keyed) {
        Column missing = functions.sum(functions.greatest(functions.negate(col(SURPLUS)), lit(0)));
        Column unexpected = functions.sum(functions.greatest(col(SURPLUS), lit(0)));
        Row totals = surplus.groupBy(GROUP)
                .agg(missing.as("m"), unexpected.as("u"))
                .selectExpr("coalesce(sum(m), 0)", "coalesce(sum(u), 0)", "coalesce(sum(least(m, u)), 0)")
                .collectAsList()
                .get(0);
        return new Diff.Totals(
                expectedRows, actualRows, totals.getLong(0), totals.getLong(1), keyed ? totals.getLong(2) : 0, false);
    }

    /**
     * Drops the last group, which the limit may have cut: a changed row without its partner would look like a missing
     * one.
     */
    private static List<Row> wholeGroups(List<Row> sampled) {
        if (sampled.size() < SAMPLED) return sampled;
        long last = sampled.get(SAMPLED - 1).getLong(0);
        List<Row> whole = sampled.stream().filter(row -> row.getLong(0) != last).toList();
        return whole.isEmpty() ? sampled : whole;
    }

    private static List<Row> rows(SparkSide side, List<Row> sampled, int sign) {
        List<Long> hashes = sampled.stream()
                .filter(row -> Long.signum(row.getLong(3)) == sign)
                .map(row -> row.getLong(1))
                .toList();
        if (hashes.isEmpty()) return List.of();
        return side.rowsOf(
                        side.hashed().filter(col(HASH0).isInCollection(hashes)).dropDuplicates(Hashes.by()))
                .firstRows()
                .rows();
    }
}
