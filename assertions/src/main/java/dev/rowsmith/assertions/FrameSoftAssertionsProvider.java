package dev.rowsmith.assertions;

import dev.rowsmith.factory.AnyFactory;
import dev.rowsmith.factory.Factory;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.assertj.core.annotation.CheckReturnValue;
import org.assertj.core.api.SoftAssertionsProvider;
import org.jspecify.annotations.Nullable;

/** Adds frames to a class of soft assertions of your own. {@link FrameSoftAssertions} is a ready one. */
public interface FrameSoftAssertionsProvider extends SoftAssertionsProvider {
    /**
     * The soft form of {@link FrameAssertions#assertThatFrame(Dataset)}.
     *
     * @param frame a DataFrame or a typed dataset
     * @return an assertion that records each failed check and goes on
     */
    @CheckReturnValue
    default FrameAssert assertThatFrame(@Nullable Dataset<?> frame) {
        return assertThatFrame(() -> frame);
    }

    /**
     * The soft form of {@link FrameAssertions#assertThatFrame(Supplier)}.
     *
     * @param query builds the frame; called once, now
     * @return an assertion that records each failed check and goes on
     */
    @CheckReturnValue
    default FrameAssert assertThatFrame(Supplier<? extends @Nullable Dataset<?>> query) {
        @SuppressWarnings("unchecked") // a class literal cannot name Dataset<?>
        Class<Dataset<?>> type = (Class<Dataset<?>>) (Class<?>) Dataset.class;
        return FrameAssert.about(query, frame -> proxy(FrameAssert.class, type, frame));
    }

    /** The soft form of {@link FrameAssertions#assertThatFactory}. */
    @CheckReturnValue
    default FactoryAssert assertThatFactory(AnyFactory<?, ?> factory) {
        return proxy(FactoryAssert.class, Factory.class, factory.untyped());
    }
}
