package dev.rowsmith.assertions;

/**
 * A check of your own, for {@link FrameAssert#passes}.
 *
 * <pre>{@code
 * FrameCheck nothingOverdrawn = frame -> frame.requireAll(col("balance").geq(0), "must not be overdrawn");
 * }</pre>
 */
@FunctionalInterface
public interface FrameCheck {
    /** Returns if the frame passes. It fails through the view's methods, or by throwing an {@code AssertionError}. */
    void check(FrameView frame);
}
