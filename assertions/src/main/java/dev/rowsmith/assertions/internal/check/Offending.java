package dev.rowsmith.assertions.internal.check;

import dev.rowsmith.assertions.internal.report.RowTable;
import dev.rowsmith.assertions.internal.spark.Frame;
import dev.rowsmith.assertions.internal.text.CheckFailure;
import dev.rowsmith.assertions.internal.text.Words;
import dev.rowsmith.values.Addressable;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Reports the rows of a frame that break a check. */
final class Offending {
    private Offending() {}

    /**
     * Fails if any row offends.
     *
     * @param onClient picks the offenders of a frame that the client holds
     * @param inSpark picks them, with all columns, from the frame in Spark
     * @param verdict what follows "2 of 5 rows", given their number
     */
    static void requireNone(
            Frame frame,
            UnaryOperator<List<Row>> onClient,
            Function<Addressable, Dataset<?>> inSpark,
            Function<Long, String> verdict,
            List<Integer> kept) {
        Frame offenders = frame.soundRows()
                .map(rows -> Frame.ofRows(frame.type(), onClient.apply(rows), frame))
                .orElseGet(() -> inSpark(frame, inSpark));
        requireNone(frame, offenders, verdict, kept);
    }

    static Frame inSpark(Frame frame, Function<Addressable, Dataset<?>> pick) {
        frame.count(); // computes the columns that picking would skip
        return frame.part(() -> Addressable.restore(pick.apply(frame.addressable()), frame.type()));
    }

    static void requireNone(Frame frame, Frame offenders, Function<Long, String> verdict, List<Integer> kept) {
        long count = offenders.count();
        if (count == 0) return;
        throw new CheckFailure(headline(frame, count, verdict.apply(count))
                + RowTable.of(offenders.schema(), offenders.firstRows().rows(), count, kept));
    }

    static CheckFailure failure(Frame frame, long count, List<Row> sample, String verdict, List<Integer> kept) {
        return new CheckFailure(headline(frame, count, verdict) + RowTable.of(frame.schema(), sample, count, kept));
    }

    private static String headline(Frame frame, long count, String verdict) {
        return Words.number(count) + " of " + Words.count(frame.count(), "row") + verdict;
    }

    /** The indexes of named columns. */
    static List<Integer> columns(Frame frame, String check, List<String> names) {
        requireNames(check, names);
        return names.stream().map(frame.type()::indexOf).toList();
    }

    static void requireNames(String check, List<?> names) {
        if (names.isEmpty()) throw new IllegalArgumentException(check + " needs at least one column");
    }
}
