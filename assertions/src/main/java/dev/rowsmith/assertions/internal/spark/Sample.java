package dev.rowsmith.assertions.internal.spark;

import dev.rowsmith.values.RowType;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** The former name of {@link FirstRows}, until the comparisons have moved over. */
public record Sample(List<Row> rows, boolean complete, boolean lossy) {
    public static Sample of(Dataset<?> frame, RowType type, Limits limits) {
        return of(FirstRows.read(frame, type, limits));
    }

    static Sample of(FirstRows read) {
        return new Sample(read.rows(), read.complete(), read.lossy());
    }
}
