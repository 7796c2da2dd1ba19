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
 * Generates columns that are unique together. A row's position is written in mixed radix, with one digit for each
 * {@link Part}, and each digit picks that part's value, so different positions give different combinations. A column
 * that is in no part, such as a derived one, does not help to make rows unique.
 */
final class UniqueGroup {
    /** Where two parts are both long sequences, such as order and line number, the later one counts only this far. */
    private static final long SHORT_RUN = 4;

    private static final long ENDLESS = 10_000;

    /** The kinds of part, from the least significant digit, which changes with every row, to the most significant. */
    enum Pace {
        /** Bulk rows are dealt out to all parents before any gets another child. */
        BULK_PARENT,
        CYCLE,
        SEQUENCE,
        RANDOM,
        /** Rows made on the client keep the first parent until the other parts run out. */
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

    /**
     * Whether unique values can be generated. If no column's values can be enumerated, uniqueness can only be checked.
     */
    boolean isEnumerable() {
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
            // Adding a hash of the less significant digits makes this one vary from the first rows on, and the
            // combinations stay distinct.
            digit = digit.plus(Index.uniform(Index.salt(base, "turn"), base).at(Index.POSITION.mod(capacity)));
        }
        Index number = base >= Plan.MAX_ROWS && capacity == 1 ? digit : digit.mod(base);
        part.values().forEach((column, values) -> sources.put(column, values.at(number)));
        capacity = base > Plan.MAX_ROWS / capacity ? Plan.MAX_ROWS : capacity * base;
    }
}
