package dev.rowsmith.factory.internal.table;

import org.jspecify.annotations.Nullable;

/**
 * One value of a row spec. A trait's value gives way to one that the test sets itself.
 *
 * @param traitDepth 0 if the test sets the value, 1 if a trait does, 2 if that trait took it from another, and so on
 */
public record Assignment(String path, @Nullable Object value, int traitDepth) {
    public boolean fromTrait() {
        return traitDepth > 0;
    }

    /** The same value as part of a trait. */
    public Assignment inTrait() {
        return new Assignment(path, value, traitDepth + 1);
    }

    /** The error for a field that one row sets twice. */
    public static IllegalArgumentException setTwice(String field) {
        return new IllegalArgumentException("The field " + field + " is set twice in one row.");
    }
}
