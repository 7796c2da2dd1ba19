package dev.rowsmith.factory.internal.table;

import dev.rowsmith.factory.internal.source.ValueSeries;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Chooses a parent for each row under one foreign key, and copies the key and the shared columns between the two. */
final class ParentPicker {
    private final RelatedTable child;
    private final Reference reference;
    private final RelatedTable parent;
    private final Set<List<?>> claimed = new HashSet<>();

    ParentPicker(RelatedTable child, Reference reference, RelatedTable parent) {
        this.child = child;
        this.reference = reference;
        this.parent = parent;
    }

    /**
     * Links each row whose foreign key is set to the parent with that key, adding it if it is missing. With shared
     * columns it runs twice, so that a value that one child gives its parent also reaches the earlier siblings.
     */
    void followGivenKeys(List<Draft> rows) {
        List<Draft> linked = rows.stream()
                .filter(row -> reference.keyColumns().stream().allMatch(column -> row.get(column) != null))
                .toList();
        linked.forEach(this::join);
        if (reference.columns().size() > reference.keySize()) {
            linked.forEach(this::join);
        }
    }

    /**
     * Links each row whose foreign key is unset to the first parent that the test asked for and that has the same
     * shared values.
     */
    void adoptAskedParents(List<Draft> rows) {
        if (hasOwnDefault() || parent.asked().isEmpty()) {
            return;
        }
        rows.forEach(this::claimKeys);
        Map<List<?>, Integer> chosen = new HashMap<>();
        for (Draft row : rows) {
            if (!reference.keyColumns().stream().allMatch(row::has)) {
                List<?> settled = settledValues(row);
                List<Draft> agreeing = askedParentsAgreeingWith(row);
                int number = chosen.getOrDefault(settled, 0);
                while (number < agreeing.size() && !adopt(row, agreeing.get(number))) {
                    number++;
                }
                chosen.put(settled, number);
            }
        }
    }

    /** Links the remaining rows to default parents: one parent for each distinct combination of shared values. */
    void splitDefaultParent(List<Draft> rows) {
        if (reference.columns().size() == reference.keySize() || hasOwnDefault()) {
            return;
        }
        rows.forEach(this::claimKeys);
        Map<Integer, ValueSeries> keys = child.plan().parentValues(reference);
        Map<List<?>, Long> chosen = new HashMap<>();
        DefaultParents tried = new DefaultParents();
        long next = 0;
        for (Draft row : rows) {
            if (reference.keyColumns().stream().anyMatch(row::has) || !takeSharedDefaults(row)) {
                continue;
            }
            List<?> shared = settledValues(row);
            List<?> wanted = inParentTerms(row).key(sharedParentColumns());
            long number = tried.firstCandidate(wanted, chosen.getOrDefault(shared, next));
            while (!tryParent(row, keys, number, tried)) {
                number = tried.firstCandidate(wanted, number + 1);
            }
            chosen.put(shared, number);
            next = Math.max(next, number);
        }
    }

    /** Makes the row a child of the given one, which the test has declared. */
    void attach(Draft row, Draft declared) {
        requireAgreement(row, declared);
        share(row, declared);
    }

    private boolean hasOwnDefault() {
        return reference.keyColumns().stream()
                .anyMatch(column -> child.definition().rule(List.of(column)) != null);
    }

    /** False if a shared column is derived, and so has no value yet. */
    private boolean takeSharedDefaults(Draft row) {
        for (int column : reference
                .columns()
                .subList(reference.keySize(), reference.columns().size())) {
            ValueSeries source = child.plan().source(column);
            if (!row.has(column)) {
                if (source == null) {
                    return false;
                }
                row.set(column, source.at(0));
            }
        }
        return true;
    }

    private boolean tryParent(Draft row, Map<Integer, ValueSeries> keys, long number, DefaultParents tried) {
        parent.plan().requireRoomFor(number + 1);
        reference
                .keyColumns()
                .forEach(column ->
                        row.set(column, Objects.requireNonNull(keys.get(column)).at(number)));
        Draft candidate = parent.parentsOf(row, reference).get(0);
        boolean adopted = adopt(row, candidate);
        List<Integer> shared = sharedParentColumns();
        tried.note(number, shared.stream().allMatch(candidate::has) ? candidate.key(shared) : null);
        return adopted;
    }

    private List<Integer> sharedParentColumns() {
        return reference
                .parentColumns()
                .subList(reference.keySize(), reference.parentColumns().size());
    }

    /** The parents that the test asked for and that equal the row in each column of the reference that it has. */
    private List<Draft> askedParentsAgreeingWith(Draft row) {
        return parent.askedLike(inParentTerms(row));
    }

    /** The row's values in the reference's columns, as part of a row of the parent's table. */
    private Draft inParentTerms(Draft row) {
        Draft values = new Draft(parent.definition().type(), row.origin());
        for (int i = 0; i < reference.columns().size(); i++) {
            int column = reference.columns().get(i);
            int parentColumn = reference.parentColumns().get(i);
            if (row.get(column) != null) {
                values.accept(parentColumn, row.get(column));
            } else if (row.has(column)) {
                values.set(parentColumn, null);
            }
        }
        return values;
    }

    private boolean adopt(Draft row, Draft candidate) {
        if (clash(row, candidate) >= 0) {
            return false;
        }
        Draft trial = row.copy();
        share(trial, candidate.copy());
        if (!claimKeys(trial)) {
            return false;
        }
        share(row, candidate);
        return true;
    }

    /**
     * Reserves the row's unique keys that include this foreign key, and returns false if one is taken. Later steps do
     * not change a key that is set here.
     */
    private boolean claimKeys(Draft row) {
        List<List<?>> keys = child.plan().groups().stream()
                .map(UniqueGroup::columns)
                .filter(columns -> columns.containsAll(reference.keyColumns())
                        && columns.stream().allMatch(row::has))
                .<List<?>>map(columns -> List.of(columns, row.key(columns)))
                .toList();
        boolean free = keys.stream().noneMatch(claimed::contains);
        if (free) {
            claimed.addAll(keys);
        }
        return free;
    }

    private void join(Draft row) {
        List<Draft> parents = parent.parentsOf(row, reference);
        // Only a key that the test repeats has several rows.
        List<Draft> agreeing = parents.size() > 1 ? askedParentsAgreeingWith(row) : List.of();
        attach(row, (agreeing.isEmpty() ? parents : agreeing).get(0));
    }

    private void requireAgreement(Draft row, Draft other) {
        int clash = clash(row, other);
        if (clash >= 0) {
            int column = reference.columns().get(clash);
            throw new IllegalArgumentException(
                    row.origin() + " has " + child.definition().describe(List.of(column)) + " "
                            + row.print(column) + ", but its parent, " + other.origin() + ", has "
                            + other.print(reference.parentColumns().get(clash))
                            + ". Set the value on the parent, or give the row another parent.");
        }
    }

    /** The number of the first of the reference's columns in which the two rows differ, or -1. */
    private int clash(Draft row, Draft other) {
        Draft own = inParentTerms(row);
        for (int i = 0; i < reference.columns().size(); i++) {
            List<Integer> column = List.of(reference.parentColumns().get(i));
            if (own.has(column.get(0))
                    && other.has(column.get(0))
                    && !own.key(column).equals(other.key(column))) {
                return i;
            }
        }
        return -1;
    }

    private void share(Draft row, Draft other) {
        for (int i = 0; i < reference.columns().size(); i++) {
            int column = reference.columns().get(i);
            int parentColumn = reference.parentColumns().get(i);
            if (!row.has(column) && other.has(parentColumn)) {
                row.accept(column, other.get(parentColumn));
            } else if (row.has(column) && !other.has(parentColumn)) {
                other.accept(parentColumn, row.get(column));
            }
        }
    }

    private List<?> settledValues(Draft row) {
        List<Integer> settled = reference.columns().stream().filter(row::has).toList();
        return List.of(settled, row.key(settled));
    }
}
