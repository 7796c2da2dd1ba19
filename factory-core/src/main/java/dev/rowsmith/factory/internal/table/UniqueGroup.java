package dev.rowsmith.factory.internal.table;

import dev.rowsmith.factory.internal.source.Domain;
import dev.rowsmith.factory.internal.source.Index;
import dev.rowsmith.factory.internal.source.ValueSeries;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Columns that are unique together. A row's position is read as a number of mixed base with one digit per part, so
 * different positions give different values. A column that is in no part, such as a derived one, just comes along.
 */
final class UniqueGroup {
    /** With two endless parts, the later one counts to this before the earlier one moves. */
    private static final long SHORT_RUN = 4;

    private static final long ENDLESS = 10_000;

    /** How a part moves from row to row, the fastest first. */
    enum Pace {
        /** Bulk rows are dealt out to all parents before any gets another child. */
        BULK_PARENT,
        CYCLE,
        SEQUENCE,
        RANDOM,
        /** A few rows stay with the first parent for as long as they can. */
        FIRST_PARENT
    }

    /** One column, or all columns of a foreign key, with {@code size} different values. */
    record Part(Map<Integer, ValueSeries> values, long size, Pace pace) {
        static Part ofColumn(int column, Domain domain, long salt) {
            Pace inOrder = domain.size() < ENDLESS ? Pace.CYCLE : Pace.SEQUENCE;
            return new Part(
                    Map.of(column, domain.unique(salt)), domain.size(), domain.ordered() ? inOrder : Pace.RANDOM);
        }

        static Part ofReference(Map<Integer, ValueSeries> values, long parentRows, boolean bulk) {
            return new Part(values, parentRows, bulk ? Pace.BULK_PARENT : Pace.FIRST_PARENT);
        }

        boolean isReference() {
            return pace == Pace.BULK_PARENT || pace == Pace.FIRST_PARENT;
        }
    }

    private final Definition table;
    private final List<Integer> columns;
    private final List<Part> parts;
    private final Map<Integer, ValueSeries> sources = new HashMap<>();
    private long capacity = 1;

    UniqueGroup(Definition table, List<Integer> columns, List<Part> declared) {
        this.table = table;
        this.columns = columns;
        List<Part> sorted = new ArrayList<>(declared);
        Collections.reverse(sorted);
        sorted.sort(Comparator.comparing(Part::pace));
        this.parts = List.copyOf(sorted);
        for (int i = 0; i < parts.size(); i++) {
            Part part = parts.get(i);
            boolean beforeAnotherSequence = part.pace() == Pace.SEQUENCE
                    && i + 1 < parts.size()
                    && parts.get(i + 1).pace() == Pace.SEQUENCE;
            addDigit(part, beforeAnotherSequence ? SHORT_RUN : part.size());
        }
    }

    List<Integer> columns() {
        return columns;
    }

    List<Part> parts() {
        return parts;
    }

    Map<Integer, ValueSeries> sources() {
        return sources;
    }

    /** False if no column's values can be numbered, so that uniqueness can be checked but not arranged. */
    boolean isSteerable() {
        return !parts.isEmpty();
    }

    long capacity() {
        return capacity;
    }

    void requireRoomFor(long rows) {
        if (rows > capacity) {
            String parents = parts.stream().anyMatch(Part::isReference)
                    ? ", or give the parent more rows with withParentRows"
                    : "";
            List<Integer> varied = columns.stream().filter(sources::containsKey).toList();
            String limit = varied.size() == columns.size()
                    ? "The unique values of " + table.describe(columns) + " in " + table.label()
                    : "Spark keeps " + table.describe(columns) + " in " + table.label() + " unique by "
                            + table.describe(varied)
                            + " alone, since another key or rule decides the rest. Those values";
            throw new IllegalArgumentException(limit + " run out after " + capacity + " rows, but " + rows
                    + " are needed. Widen the range or the pool" + parents + ".");
        }
    }

    private void addDigit(Part part, long base) {
        Index digit = Index.POSITION.div(capacity);
        if (capacity > 1 && (part.pace() == Pace.RANDOM || part.pace() == Pace.BULK_PARENT)) {
            // Turning a digit by a function of the faster ones keeps rows distinct, and spares it a long wait to move.
            digit = digit.plus(Index.uniform(Index.salt(base, "turn"), base).at(Index.POSITION.mod(capacity)));
        }
        Index number = base >= Plan.MAX_ROWS && capacity == 1 ? digit : digit.mod(base);
        part.values().forEach((column, values) -> sources.put(column, values.at(number)));
        capacity = base > Plan.MAX_ROWS / capacity ? Plan.MAX_ROWS : capacity * base;
    }
}
