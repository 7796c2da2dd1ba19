package dev.rowsmith.assertions.internal.check;

import static org.apache.spark.sql.functions.col;

import dev.rowsmith.assertions.internal.rule.ValueOrder;
import dev.rowsmith.assertions.internal.spark.Frame;
import dev.rowsmith.assertions.internal.text.Words;
import dev.rowsmith.values.Names;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.functions;

/** Checks that rows come in a given order. Rows that tie may come in any. */
public final class OrderChecks {
    private OrderChecks() {}

    /** Ascending, nulls first. */
    public static void sortedBy(Frame frame, List<String> names) {
        List<Integer> columns = Offending.columns(frame, "isSortedBy", names);
        if (columns.stream()
                        .allMatch(i ->
                                ValueOrder.isSparksOrder(frame.type().type(i).frameType()))
                && frame.soundRows().filter(rows -> ascends(rows, columns)).isPresent()) {
            return;
        }
        sortedBy(
                frame,
                columns.stream().map(i -> Names.column(frame.type().name(i))).toList(),
                Names.list(names),
                columns);
    }

    private static boolean ascends(List<Row> rows, List<Integer> columns) {
        for (int at = 1; at < rows.size(); at++) {
            for (int column : columns) {
                int order = ValueOrder.compare(
                        rows.get(at - 1).get(column), rows.get(at).get(column), Object::toString);
                if (order > 0) return false;
                if (order < 0) break;
            }
        }
        return true;
    }

    /** Spark ranks the rows by the sort order; a row is out of place if it ranks below the one before it. */
    public static void sortedBy(Frame frame, List<Column> order, String text, List<Integer> kept) {
        Offending.requireNames("isSortedBy", order);
        frame.count();
        Frame numbered = frame.numbered();
        int last = frame.type().size();
        String position = numbered.type().name(last);
        String rank = position + " rank";
        Frame offenders = numbered.part(() -> numbered.dataset()
                .select(
                        col("*"),
                        functions
                                .rank()
                                .over(Window.orderBy(order.toArray(Column[]::new)))
                                .as(rank))
                .withColumn(
                        rank,
                        functions
                                .lag(col(rank), 1)
                                .over(Window.orderBy(position))
                                .gt(col(rank)))
                .filter(col(rank))
                .drop(rank));
        Offending.requireNone(
                frame,
                offenders,
                count -> Words.agree(count, " comes", " come") + " after a row that should follow, by " + text,
                Stream.concat(kept.stream(), Stream.of(last)).toList());
    }
}
