package dev.rowsmith.assertions.internal.spark;

import dev.rowsmith.values.Addressable;
import dev.rowsmith.values.RowType;
import dev.rowsmith.values.Rows;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * The first rows of a frame, as many as the limits allow.
 *
 * @param complete whether they are all of its rows
 * @param lossy whether a map lost an entry on its way here
 */
public record Sample(List<Row> rows, boolean complete, boolean lossy) {
    Sample(List<Row> rows, boolean complete) {
        this(rows, complete, false);
    }

    /**
     * Reads with one action. Spark holds back each row that is over its share of the byte limit and sends only its
     * size; if the sizes then add up to less than the limit, a second action reads them.
     */
    public static Sample of(Dataset<?> frame, RowType type, Limits limits) {
        int most = limits.rows(type.frameSchema());
        SizeGuard guard = new SizeGuard(Addressable.of(frame, type));
        if (!guard.isNeeded()) return cut(Rows.collect(frame.limit(most + 1), type), most, false);

        SizeGuard.Read read = guard.read(most, limits.bytes());
        if (read.leading().size() == read.rows()) return cut(read.leading(), most, read.lossy());
        if (read.rows() > most || read.bytes() > limits.bytes()) {
            return new Sample(read.leading(), false, read.lossy());
        }
        return cut(Rows.collect(frame.limit(most + 1), type), most, read.lossy());
    }

    private static Sample cut(List<Row> rows, int most, boolean lossy) {
        return new Sample(rows.subList(0, Math.min(most, rows.size())), rows.size() <= most, lossy);
    }
}
