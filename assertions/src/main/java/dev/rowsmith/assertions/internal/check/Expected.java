package dev.rowsmith.assertions.internal.check;

import dev.rowsmith.assertions.internal.compare.Comparison;
import dev.rowsmith.assertions.internal.compare.RetypedFrame;
import dev.rowsmith.assertions.internal.rule.Options;
import dev.rowsmith.assertions.internal.rule.Options.Flag;
import dev.rowsmith.assertions.internal.rule.StructRule;
import dev.rowsmith.assertions.internal.spark.Frame;
import dev.rowsmith.assertions.internal.spark.SameQuery;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.jspecify.annotations.Nullable;

/** Builds the comparison of the actual frame with what a test expects, in any of its forms. */
public final class Expected {
    private Expected() {}

    public static Comparison frame(Frame actual, @Nullable Dataset<?> expected, ChainOptions options) {
        Options all = options.useAll();
        return frame(actual, analysed(actual, expected), all);
    }

    static Frame analysed(Frame actual, @Nullable Dataset<?> expected) {
        Frame frame = actual.other("the expected frame", expected);
        SameQuery.refuse(actual, frame);
        return frame;
    }

    public static Comparison frame(Frame actual, Frame expected, Options options) {
        StructRule rule = SchemaChecks.requireSame(actual.schema(), expected.schema(), options);
        if (!options.has(Flag.ANY_TYPES)) return new Comparison(actual, expected, rule);
        return frame(
                actual, RetypedFrame.of(actual, expected, rule), options.copy().unset(Flag.ANY_TYPES));
    }

    /** A frame, table text, or any mix of rows, records, specs and single values. */
    public static Comparison rows(Frame actual, List<?> items, ChainOptions options) {
        if (items.size() == 1 && items.get(0) instanceof Dataset<?> frame) return frame(actual, frame, options);
        ExpectedRows rows = new ExpectedRows(actual, options);
        items.forEach(rows::add);
        return rows.comparison();
    }
}
