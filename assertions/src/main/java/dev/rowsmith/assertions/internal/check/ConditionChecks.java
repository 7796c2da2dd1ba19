package dev.rowsmith.assertions.internal.check;

import static org.apache.spark.sql.functions.when;

import dev.rowsmith.assertions.internal.report.RowTable;
import dev.rowsmith.assertions.internal.spark.Frame;
import dev.rowsmith.assertions.internal.text.CheckFailure;
import dev.rowsmith.assertions.internal.text.Words;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;

/** Checks of a condition on each row. Spark evaluates it; a null does not match. */
public final class ConditionChecks {
    private ConditionChecks() {}

    public static void all(Frame frame, Supplier<Column> condition, String text) {
        Column broken = functions.not(holds(frame, condition));
        none(frame, broken, count -> Words.agree(count, " does", " do") + " not match " + text, named(frame, text));
    }

    public static void none(Frame frame, Supplier<Column> condition, String text) {
        none(
                frame,
                holds(frame, condition),
                count -> Words.agree(count, " matches ", " match ") + text + ", which none should",
                named(frame, text));
    }

    public static void any(Frame frame, Supplier<Column> condition, String text) {
        if (frame.countWhere(holds(frame, condition)) > 0) return;
        throw new CheckFailure("none of " + Words.count(frame.count(), "row") + " matches " + text
                + RowTable.of(frame.schema(), frame.firstRows().rows(), frame.count(), named(frame, text)));
    }

    /** Classic parses a condition's text at once and Connect later, so it is built where errors are caught. */
    private static Column holds(Frame frame, Supplier<Column> condition) {
        return when(frame.run(condition), true).otherwise(false);
    }

    private static void none(Frame frame, Column broken, Function<Long, String> verdict, List<Integer> kept) {
        long count = frame.countWhere(broken);
        if (count == 0) return;
        throw Offending.failure(
                frame,
                count,
                frame.part(() -> frame.dataset().filter(broken)).firstRows().rows(),
                verdict.apply(count),
                kept);
    }

    /** The columns that a condition's text mentions are the ones to show. */
    private static List<Integer> named(Frame frame, String text) {
        return IntStream.range(0, frame.type().size())
                .filter(i -> Pattern.compile(
                                "(?<!\\w)" + Pattern.quote(frame.type().name(i)) + "(?!\\w)", Pattern.CASE_INSENSITIVE)
                        .matcher(text)
                        .find())
                .boxed()
                .toList();
    }
}
