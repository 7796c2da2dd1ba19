package dev.rowsmith.factory.internal.source;

/** A description of values, such as a range, that becomes a {@link Generator} once the field and its type are known. */
@FunctionalInterface
public interface Recipe {
    /** Throws {@link IllegalArgumentException}, naming the field, if the recipe does not suit it. */
    Generator bind(Slot slot);

    /** Whether any value between the least and the greatest of its edges is one of its values. */
    default boolean isRange() {
        return false;
    }
}
