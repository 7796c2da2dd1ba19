package dev.rowsmith.assertions.internal.compare;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import dev.rowsmith.assertions.internal.rule.Matching;
import dev.rowsmith.assertions.internal.rule.Side;
import dev.rowsmith.assertions.internal.spark.Frame;
import java.util.Optional;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;

/** The rows by which two frames differ, as a frame. */
public final class DifferenceFrame {
    private DifferenceFrame() {}

    public static Dataset<Row> of(Comparison comparison) {
        Frame actual = comparison.actual();
        Frame expected = comparison.expected();
        Optional<Diff> small = comparison.onClient((found, wanted) -> Diff.complete(
                comparison.rule(),
                wanted.size(),
                found.size(),
                Matching.<Row>unmatched(comparison.rule(), found, wanted)));
        if (small.isEmpty() && comparison.rule().isDecidedByHash()) {
            Containment rows = new Containment(comparison);
            return actual.run(() -> union(rows.surplus(Side.EXPECTED), rows.surplus(Side.ACTUAL)));
        }
        Diff diff = small.orElseGet(comparison::unordered);
        if (!diff.complete())
            throw actual.limits()
                    .refuse("Too many rows differ for a tolerance or comparator", "Compare a part of the frames");
        return union(
                Frame.ofRows(expected.type(), diff.missing(), actual),
                Frame.ofRows(actual.type(), diff.unexpected(), actual));
    }

    private static Dataset<Row> union(Frame missing, Frame unexpected) {
        StructType expected = missing.schema().asNullable();
        StructType actual = unexpected.schema().asNullable();
        Column row = functions.struct(col("*"));
        return missing.dataset()
                .select(
                        lit("missing").as("difference"),
                        row.cast(expected).as("expected"),
                        lit(null).cast(actual).as("actual"))
                .union(unexpected.dataset().select(lit("unexpected"), lit(null).cast(expected), row.cast(actual)));
    }
}
