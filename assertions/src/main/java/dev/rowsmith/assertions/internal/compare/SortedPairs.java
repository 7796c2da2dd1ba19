package dev.rowsmith.assertions.internal.compare;

import static dev.rowsmith.assertions.internal.spark.Hashes.HASH0;
import static dev.rowsmith.assertions.internal.spark.Hashes.HASH1;
import static dev.rowsmith.assertions.internal.spark.Hashes.ROW;
import static org.apache.spark.sql.functions.col;

import dev.rowsmith.assertions.internal.rule.Matching;
import dev.rowsmith.assertions.internal.rule.Side;
import dev.rowsmith.assertions.internal.rule.StructRule;
import dev.rowsmith.assertions.internal.spark.Closeness;
import dev.rowsmith.assertions.internal.spark.Closeness.Value;
import dev.rowsmith.assertions.internal.spark.Hashes;
import dev.rowsmith.assertions.internal.spark.Sample;
import dev.rowsmith.values.RowType;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * Compares large frames under a rule that hashes cannot decide.
 *
 * <p>Only rows with equal exact parts can match, so each such group is a problem of its own. Spark sorts both sides of
 * a group and pairs them in order. If every pair surely matches, the group is done. The other groups go to the client
 * whole, where another pairing may still be found. One action sees all rows, so a pass never rests on two runs of a
 * query agreeing.
 */
final class SortedPairs {
    private static final String RANK = "rank";
    private static final String ACTUAL = "actual";
    private static final String EXPECTED = "expected";
    private static final String MATCHED = "matched";

    private final Comparison comparison;
    private final StructRule rule;
    private final SparkSide actual;
    private final SparkSide expected;
    private final long expectedRows;
    private final long actualRows;

    SortedPairs(Comparison comparison, long expectedRows, long actualRows) {
        this.comparison = comparison;
        this.rule = comparison.rule();
        this.actual = comparison.side(Side.ACTUAL);
        this.expected = comparison.side(Side.EXPECTED);
        this.expectedRows = expectedRows;
        this.actualRows = actualRows;
    }

    Diff diff() {
        comparison.requireOneSession();
        Column bothThere = col(ACTUAL).isNotNull().and(col(EXPECTED).isNotNull());
        Column close = Closeness.surelyMatch(
                rule, new Value(col(ACTUAL), actual.schema()), new Value(col(EXPECTED), expected.schema()));
        Dataset<Row> pairs = ranked(actual, Side.ACTUAL, ACTUAL)
                .join(ranked(expected, Side.EXPECTED, EXPECTED), Hashes.by(RANK), "full")
                .withColumn(MATCHED, bothThere.and(close));
        Sample open = openGroups(pairs);
        List<Row> judged = open.complete() ? open.rows() : withoutLastGroup(open.rows());
        Matching.Unmatched<Row> left = Matching.unmatched(rule, rows(judged, 2), rows(judged, 3));
        if (open.complete()) return Diff.complete(rule, expectedRows, actualRows, left);

        if (left.isEmpty()) left = unpaired(pairs.filter(functions.not(bothThere)));
        if (left.isEmpty()) {
            throw comparison
                    .actual()
                    .limits()
                    .refuse(
                            "Spark cannot decide these rows under a tolerance, a comparator or a variant, and too many are left",
                            "Keep a unique column exact with matchingRowsBy, use a tolerance in place of a comparator");
        }
        return new Diff(rule, totals(pairs), left.missing(), left.unexpected(), false, List.of());
    }

    private Dataset<Row> ranked(SparkSide side, Side which, String name) {
        List<Column> order = new ArrayList<>(Closeness.sortKeys(rule, new Value(col(ROW), side.schema()), which));
        order.add(col("whole"));
        return side.hashed(side.hashes().whole(0).as("whole"))
                .select(
                        col(HASH0),
                        col(HASH1),
                        SparkSide.rank(order.toArray(Column[]::new)).as(RANK),
                        col(ROW).as(name));
    }

    private Sample openGroups(Dataset<Row> pairs) {
        Column done = functions.bool_and(col(MATCHED)).over(Window.partitionBy(HASH0, HASH1));
        return read(pairs.withColumn("done", done)
                .filter(functions.not(col("done")))
                .orderBy(HASH0, HASH1));
    }

    private Sample read(Dataset<Row> pairs) {
        StructType schema = new StructType()
                .add(HASH0, DataTypes.LongType)
                .add(HASH1, DataTypes.LongType)
                .add(ACTUAL, actual.schema())
                .add(EXPECTED, expected.schema());
        return Sample.of(
                pairs.select(HASH0, HASH1, ACTUAL, EXPECTED),
                RowType.of(schema),
                comparison.actual().limits());
    }

    /** A group with more rows on one side cannot be paired, however large it is. */
    private Matching.Unmatched<Row> unpaired(Dataset<Row> singles) {
        List<Row> rows = read(singles).rows();
        return new Matching.Unmatched<>(rows(rows, 3), rows(rows, 2));
    }

    private static List<Row> withoutLastGroup(List<Row> pairs) {
        if (pairs.isEmpty()) return pairs;
        long last = pairs.get(pairs.size() - 1).getLong(0);
        return pairs.stream().filter(pair -> pair.getLong(0) != last).toList();
    }

    private static List<Row> rows(List<Row> pairs, int column) {
        return pairs.stream()
                .filter(pair -> !pair.isNullAt(column))
                .map(pair -> pair.getStruct(column))
                .toList();
    }

    private Diff.Totals totals(Dataset<Row> pairs) {
        Row totals = pairs.filter(functions.not(col(MATCHED)))
                .agg(
                        functions.count(col(EXPECTED)),
                        functions.count(col(ACTUAL)),
                        functions.count_if(
                                col(ACTUAL).isNotNull().and(col(EXPECTED).isNotNull())))
                .collectAsList()
                .get(0);
        return new Diff.Totals(
                expectedRows,
                actualRows,
                totals.getLong(0),
                totals.getLong(1),
                totals.getLong(2),
                totals.getLong(2) > 0);
    }
}
