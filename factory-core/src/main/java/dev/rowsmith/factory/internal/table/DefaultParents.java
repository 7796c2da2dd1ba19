package dev.rowsmith.factory.internal.table;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the shared values of the default parents that were tried, which are numbered from 0, so that the search for
 * a row's parent skips those that cannot agree with it.
 */
final class DefaultParents {
    private final Map<List<?>, NavigableSet<Long>> bySharedValues = new HashMap<>();

    /** Parents that still lack a shared value, and so may agree with any row. */
    private final NavigableSet<Long> undecided = new TreeSet<>();

    private long firstUntried;

    /** {@code sharedValues} is null if the parent lacks one of them. */
    void note(long number, @Nullable List<?> sharedValues) {
        firstUntried = Math.max(firstUntried, number + 1);
        if (sharedValues == null) {
            undecided.add(number);
        } else {
            undecided.remove(number);
            bySharedValues
                    .computeIfAbsent(sharedValues, unused -> new TreeSet<>())
                    .add(number);
        }
    }

    /** The first parent, from the given number on, that has these shared values or may yet take them. */
    long firstCandidate(List<?> sharedValues, long from) {
        long untried = Math.max(from, firstUntried);
        NavigableSet<Long> agreeing = bySharedValues.getOrDefault(sharedValues, undecided);
        return Math.min(
                Objects.requireNonNullElse(agreeing.ceiling(from), untried),
                Objects.requireNonNullElse(undecided.ceiling(from), untried));
    }
}
