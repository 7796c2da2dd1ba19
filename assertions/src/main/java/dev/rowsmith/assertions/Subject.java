package dev.rowsmith.assertions;

import dev.rowsmith.assertions.internal.check.ColumnChecks;
import dev.rowsmith.assertions.internal.spark.Frame;
import dev.rowsmith.assertions.internal.spark.Limits;
import dev.rowsmith.assertions.internal.spark.SparkErrors;
import dev.rowsmith.assertions.internal.text.CheckFailure;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Dataset;
import org.jspecify.annotations.Nullable;

/** The frame under test, analysed once, or the reason why there is none. */
final class Subject {
    private static final String NAME = "the frame";

    private @Nullable Dataset<?> dataset;
    private @Nullable Frame frame;
    private @Nullable CheckFailure failure;

    /** Builds the frame. A failure waits for the first check, where it has a description or is the expected one. */
    Subject(Supplier<? extends @Nullable Dataset<?>> query) {
        try {
            dataset = SparkErrors.analysing(NAME, query);
        } catch (CheckFailure failed) {
            failure = failed;
        }
    }

    Subject analysed() {
        Dataset<?> built = dataset;
        try {
            if (built != null && frame == null && failure == null) {
                frame = Frame.of(NAME, built, SparkErrors.analysing(NAME, built::schema), Limits.DEFAULT);
            }
        } catch (CheckFailure failed) {
            failure = failed;
        }
        return this;
    }

    @Nullable
    Dataset<?> dataset() {
        return dataset;
    }

    void requireNoFailure() {
        if (failure != null) throw failure;
    }

    Frame frame() {
        analysed();
        if (frame == null) throw failure != null ? failure : new CheckFailure(NAME + " is null");
        return frame;
    }

    /** Null if the frame has no rows to give. */
    @Nullable
    ColumnValues column(String name) {
        try {
            int column = frame().type().indexOf(name);
            return new ColumnValues(frame().type().type(column), ColumnChecks.values(frame(), column));
        } catch (CheckFailure reported) {
            return null;
        }
    }

    void limit(UnaryOperator<Limits> change) {
        analysed();
        Limits limits = change.apply(frame == null ? Limits.DEFAULT : frame.limits());
        if (frame != null) frame = frame.with(limits);
    }
}
