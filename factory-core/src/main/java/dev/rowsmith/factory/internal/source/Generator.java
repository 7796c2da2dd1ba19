package dev.rowsmith.factory.internal.source;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The values of one field: a {@link Recipe} applied to a {@link Slot}.
 *
 * @param domain the distinct values, where they can be numbered; lazy, since a Datafaker pool must be filled for it
 * @param capacity how many rows get a value before a sequence runs out
 * @param edges the values among the possible ones that most often break code
 */
public record Generator(
        ValueSeries source, @Nullable Supplier<Domain> domain, long capacity, Supplier<List<@Nullable Object>> edges) {
    private static final long NULL_RATE_STEPS = 1L << 40;

    public static Generator of(ValueSeries source, Supplier<List<@Nullable Object>> edges) {
        return new Generator(source, null, Long.MAX_VALUE, edges);
    }

    static Generator of(Slot slot, Domain domain, Supplier<List<@Nullable Object>> edges) {
        return new Generator(domain.drawn(slot.salt()), () -> domain, Long.MAX_VALUE, edges);
    }

    public Generator withEdges(Supplier<List<@Nullable Object>> others) {
        return new Generator(source, domain, capacity, others);
    }

    public void requireRoomFor(Slot slot, long rows) {
        if (rows > capacity) {
            throw slot.refuse("has a sequence that runs out after " + capacity + " rows, but " + rows + " are needed.");
        }
    }

    /** Makes the given share of the values null. */
    public Generator orNull(Slot slot, double rate) {
        if (rate == 0) {
            return this;
        }
        Index dice = Index.uniform(Index.salt(slot.salt(), "null"), NULL_RATE_STEPS);
        return new Generator(
                source.nullBelow(dice, (long) (rate * NULL_RATE_STEPS)),
                null,
                capacity,
                () -> Edges.withNull(rate == 1 ? List.of() : edges.get()));
    }
}
