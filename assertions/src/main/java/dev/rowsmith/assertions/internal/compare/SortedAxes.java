package dev.rowsmith.assertions.internal.compare;

import static dev.rowsmith.assertions.internal.spark.Hashes.HASH0;
import static dev.rowsmith.assertions.internal.spark.Hashes.HASH1;
import static dev.rowsmith.assertions.internal.spark.Hashes.ROW;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import dev.rowsmith.assertions.internal.rule.Axis;
import dev.rowsmith.assertions.internal.rule.Side;
import dev.rowsmith.assertions.internal.spark.Hashes;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.functions;

/**
 * Proves in Spark that no perfect matching of two frames exists under a tolerance. Such a matching would also match the
 * numbers of each {@link Axis} alone, and in one dimension sorted order is an optimal matching. So if the n-th smallest
 * actual number of a group is too far from the n-th smallest expected one, there is none. Each group must have as many
 * rows on both sides.
 */
final class SortedAxes {
    private static final String AXIS = "axis";
    private static final String RANK = "rank";
    private static final String POSITION = "position";
    private static final String REACH = "reach";

    private SortedAxes() {}

    static boolean ruleOutAPairing(Comparison comparison) {
        List<Axis> axes = comparison.rule().axes().stream()
                .filter(axis -> axis.rule().keepsOrder())
                .toList();
        if (axes.isEmpty()) return false;
        Dataset<Row> actual = sorted(comparison, Side.ACTUAL, axes).drop(REACH).withColumnRenamed(POSITION, "found");
        // Spark orders NaN above every number, so a gap that is NaN is out of reach too.
        Column apart = col("found")
                .notEqual(col(POSITION))
                .and(functions.abs(col("found").minus(col(POSITION))).gt(col(REACH)));
        return !actual.join(sorted(comparison, Side.EXPECTED, axes), Hashes.by(AXIS, RANK))
                .filter(apart)
                .isEmpty();
    }

    /** One row per row and axis, ranked by position within its group and axis. */
    private static Dataset<Row> sorted(Comparison comparison, Side which, List<Axis> axes) {
        SparkSide side = comparison.side(which);
        Column[] points = new Column[axes.size()];
        for (int i = 0; i < points.length; i++) {
            Column position = axes.get(i).positionInSpark(side.row(ROW), which);
            points[i] = functions.struct(
                    lit(i).as(AXIS),
                    position.as(POSITION),
                    axes.get(i).rule().reach(position).as(REACH));
        }
        return side.hashed()
                .select(col(HASH0), col(HASH1), functions.inline(functions.array(points)))
                .withColumn(
                        RANK,
                        functions
                                .row_number()
                                .over(Window.partitionBy(HASH0, HASH1, AXIS).orderBy(POSITION)));
    }
}
