package dev.rowsmith.assertions.internal.check;

import dev.rowsmith.assertions.internal.spark.Frame;
import dev.rowsmith.assertions.internal.spark.SparkFailure;
import dev.rowsmith.assertions.internal.spark.SparkFailure.Phase;
import dev.rowsmith.assertions.internal.text.CheckFailure;
import dev.rowsmith.assertions.internal.text.Words;
import java.util.Locale;
import java.util.function.Supplier;

/** Checks that a frame fails in a given way. */
public final class ErrorChecks {
    private ErrorChecks() {}

    public static void failsWith(Phase phase, String condition, Supplier<Frame> analyse) {
        if (condition.isBlank())
            throw new IllegalArgumentException("Name Spark's error condition, such as DIVIDE_BY_ZERO");
        String wanted = "expected " + phase.name().toLowerCase(Locale.ROOT) + " to fail with " + condition + ", but ";
        String outcome;
        try {
            Frame frame = analyse.get();
            outcome = phase == Phase.ANALYSIS ? "it passes" : "the frame gives " + Words.count(frame.count(), "row");
        } catch (SparkFailure failure) {
            if (failure.phase() == phase && failure.has(condition)) return;
            throw new CheckFailure(wanted + failure.getMessage(), failure.error());
        }
        throw new CheckFailure(wanted + outcome);
    }
}
