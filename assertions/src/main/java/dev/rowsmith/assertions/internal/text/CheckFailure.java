package dev.rowsmith.assertions.internal.text;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A failed check. The assert class catches it, adds the description, and throws an {@code AssertionError}. */
public class CheckFailure extends RuntimeException {
    /** The two texts for an IDE's diff viewer. */
    public record Sides(String expected, String actual) {}

    private final transient @Nullable Sides sides;

    public CheckFailure(String message) {
        this(message, null, null);
    }

    public CheckFailure(String message, Sides sides) {
        this(message, sides, null);
    }

    public CheckFailure(String message, Throwable cause) {
        this(message, null, cause);
    }

    private CheckFailure(String message, @Nullable Sides sides, @Nullable Throwable cause) {
        super(message, cause, false, false);
        this.sides = sides;
    }

    /** The same failure with more text at its start. */
    public CheckFailure precededBy(String text) {
        return new CheckFailure(text + getMessage(), sides, getCause());
    }

    /** The same failure with more text at its end. */
    public CheckFailure followedBy(String text) {
        return new CheckFailure(getMessage() + text, sides, getCause());
    }

    public Optional<Sides> sides() {
        return Optional.ofNullable(sides);
    }
}
