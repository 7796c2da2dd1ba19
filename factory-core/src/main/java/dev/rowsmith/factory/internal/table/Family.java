package dev.rowsmith.factory.internal.table;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Holds one {@link Plan} for each table that a table refers to, directly or not, and the number of rows that each has
 * in bulk data.
 */
public final class Family {
    private static final long DEFAULT_PARENT_ROWS = 1000;

    private final boolean bulk;
    private final Map<String, Long> sizes = new HashMap<>();
    private final Map<String, Plan> parents = new LinkedHashMap<>();

    private Family(boolean bulk) {
        this.bulk = bulk;
    }

    public static Plan forRows(Definition table) {
        return Planner.plan(table, new Family(false));
    }

    public static Plan forBulk(Definition table) {
        Family family = new Family(true);
        family.collectSizes(table);
        return Planner.plan(table, family);
    }

    boolean isBulk() {
        return bulk;
    }

    /** Parents come before their children. */
    Collection<Plan> parents() {
        return parents.values();
    }

    Plan parent(Reference reference) {
        Definition table = Objects.requireNonNull(reference.parent());
        Plan plan = parents.get(table.name());
        if (plan == null) {
            plan = Planner.plan(table, this);
            parents.put(table.name(), plan);
        }
        if (bulk && !plan.table().equals(table)) {
            throw new IllegalArgumentException("Foreign keys lead to two different factories named " + table.name()
                    + ". Refer to the same one everywhere.");
        }
        return plan;
    }

    /** How many of the parent's rows a foreign key may refer to. */
    long size(Plan parent) {
        Long given = sizes.get(parent.table().name());
        if (given == null) {
            return bulk ? Math.min(DEFAULT_PARENT_ROWS, parent.capacity()) : parent.capacity();
        }
        parent.requireRoomFor(given);
        return given;
    }

    /** A size that a child states wins over one that its parent states. */
    private void collectSizes(Definition table) {
        table.parentRows().forEach(sizes::putIfAbsent);
        table.references().stream()
                .map(Reference::parent)
                .filter(Objects::nonNull)
                .forEach(this::collectSizes);
    }
}
