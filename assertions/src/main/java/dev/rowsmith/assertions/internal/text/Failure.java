package dev.rowsmith.assertions.internal.text;

/** The former name of {@link CheckFailure}, until the comparisons have moved over. */
public final class Failure extends CheckFailure {
    public Failure(String message) {
        super(message);
    }
}
