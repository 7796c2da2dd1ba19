package dev.rowsmith.assertions;

import dev.rowsmith.factory.AnyFactory;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.assertj.core.annotation.CheckReturnValue;
import org.assertj.core.api.InstanceOfAssertFactory;
import org.jspecify.annotations.Nullable;

/** The entry point for assertions on DataFrames. They work with any session and any test framework. */
@CheckReturnValue
public final class FrameAssertions {
    /** For AssertJ's {@code asInstanceOf}, {@code extracting} and {@code extractingByKey}. */
    public static final InstanceOfAssertFactory<?, FrameAssert> FRAME =
            new InstanceOfAssertFactory<>(Dataset.class, FrameAssert::new);

    private FrameAssertions() {}

    /**
     * Starts a chain of checks. The frame is analysed now, and an analysis error fails the first check, with the same
     * message on both engines.
     *
     * @param frame a DataFrame or a typed dataset
     * @return the assertion
     */
    public static FrameAssert assertThatFrame(@Nullable Dataset<?> frame) {
        return assertThatFrame(() -> frame);
    }

    /**
     * Starts a chain of checks on a frame that may fail to be built. Classic throws while a frame is built and Connect
     * only later, so this is the form for {@link FrameAssert#failsAnalysisWith}.
     *
     * @param query builds the frame; called once, now
     * @return the assertion
     */
    public static FrameAssert assertThatFrame(Supplier<? extends @Nullable Dataset<?>> query) {
        return FrameAssert.about(query, FrameAssert::new);
    }

    /** Starts a check that a factory still has the columns of its table. */
    public static FactoryAssert assertThatFactory(AnyFactory<?, ?> factory) {
        return new FactoryAssert(factory.untyped());
    }
}
