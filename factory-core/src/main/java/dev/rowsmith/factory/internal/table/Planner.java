package dev.rowsmith.factory.internal.table;

import dev.rowsmith.factory.internal.source.Distributions;
import dev.rowsmith.factory.internal.source.Generator;
import dev.rowsmith.factory.internal.source.Index;
import dev.rowsmith.factory.internal.source.ValueSeries;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides where each column's value comes from: keys first, then foreign keys, then the rest. */
final class Planner {
    private final Definition table;
    private final Family family;
    private final Map<Integer, Generator> generators = new HashMap<>();
    private final List<UniqueGroup> groups = new ArrayList<>();

    /** The foreign keys that supply their columns' defaults. Any other foreign key uses only columns of these. */
    private final List<Reference> drawnReferences = new ArrayList<>();

    private Planner(Definition table, Family family) {
        this.table = table;
        this.family = family;
        chooseReferences();
        Stream.concat(Stream.of(table.key()), table.uniques().stream())
                .filter(columns -> !columns.isEmpty())
                .sorted(Comparator.comparingInt(List::size))
                .forEach(this::planUnique);
        drawnReferences.forEach(this::planReference);
        table.references().stream()
                .filter(reference -> reference.parent() == null)
                .forEach(this::planSelfReference);
        for (int column = 0; column < table.type().size(); column++) {
            planColumn(column);
        }
    }

    static Plan plan(Definition table, Family family) {
        Planner planner = new Planner(table, family);
        Plan plan = new Plan(table, family, planner.generators, planner.groups);
        // The edges of a listed default are all its values, so one that would not decode is refused before any row.
        table.constrainedColumns()
                .forEach(column -> plan.edges(column)
                        .forEach(value -> TypeConstraint.check(table, column, value, "the factory's default")));
        return plan;
    }

    private Map<Integer, ValueSeries> parentValues(Reference reference) {
        return reference.parent() == null
                ? ParentValues.of(table, reference, table, this::source)
                : ParentValues.of(table, reference, family.parent(reference));
    }

    private @Nullable ValueSeries source(int column) {
        Generator generator = generators.get(column);
        return generator == null ? null : generator.source();
    }

    private void chooseReferences() {
        Set<Integer> taken = new HashSet<>();
        for (Reference reference : table.references()) {
            if (reference.parent() != null) {
                family.parent(reference);
                if (taken.addAll(reference.columns())) {
                    drawnReferences.add(reference);
                }
            }
        }
    }

    private void planUnique(List<Integer> columns) {
        if (groups.stream().anyMatch(group -> columns.containsAll(group.columns()))) {
            return;
        }
        boolean isKey = columns.equals(table.key());
        List<UniqueGroup.Part> parts = new ArrayList<>();
        for (Reference reference : drawnReferences) {
            Map<Integer, ValueSeries> values = parentValues(reference);
            if (reference.skew() == 0
                    && columns.containsAll(reference.keyColumns())
                    && values.keySet().containsAll(reference.keyColumns())
                    && Collections.disjoint(values.keySet(), planned(parts))) {
                parts.add(UniqueGroup.Part.ofReference(values, family.size(family.parent(reference)), family.isBulk()));
            }
        }
        for (int column : columns) {
            DefaultRule rule = table.rule(List.of(column));
            if (!generators.containsKey(column)
                    && (rule == null ? !table.refers(column) : rule instanceof DefaultRule.Drawn)) {
                Generator generator = FieldGenerators.distinct(table, column, isKey);
                generators.put(column, generator);
                if (generator.domain() != null) {
                    // A key ignores the seed, so that children find their parents whatever seed either table has.
                    long salt = isKey
                            ? Index.salt(0, table.type().name(column))
                            : table.slot(column).salt();
                    parts.add(
                            UniqueGroup.Part.ofColumn(column, generator.domain().get(), salt));
                }
            }
        }
        UniqueGroup group = new UniqueGroup(table, columns, parts);
        group.sources().forEach((column, source) -> {
            Generator own = generators.get(column);
            generators.put(column, Generator.of(source, own == null ? List::of : own.edges()));
        });
        groups.add(group);
    }

    private Set<Integer> planned(List<UniqueGroup.Part> parts) {
        Set<Integer> planned = new HashSet<>(generators.keySet());
        parts.forEach(part -> planned.addAll(part.values().keySet()));
        return planned;
    }

    /**
     * In {@code rows}, every row refers to the parent's first row, so that both tables' defaults join. In bulk data
     * each picks a parent at random.
     */
    private void planReference(Reference reference) {
        long size = family.isBulk() ? family.size(family.parent(reference)) : 1;
        long salt = table.slot(reference.columns().get(0)).salt();
        Index parentRow =
                reference.skew() == 0 ? Index.uniform(salt, size) : Distributions.zipf(salt, size, reference.skew());
        parentValues(reference).forEach((column, values) -> {
            // A child column may be narrower than the parent's; the last key shows that before Spark runs.
            values.at(size - 1);
            generators.putIfAbsent(column, Generator.of(values.at(parentRow), List::of));
        });
    }

    /** Each row refers to an earlier one, which makes a tree. */
    private void planSelfReference(Reference reference) {
        Index earlier = Index.POSITION
                .hashed(table.slot(reference.columns().get(0)).salt())
                .mod(Index.POSITION.atLeast(1));
        parentValues(reference).forEach((column, values) -> {
            ValueSeries source = values.at(earlier);
            generators.putIfAbsent(
                    column,
                    Generator.of(
                            table.type().nullable(column) ? source.nullBelow(Index.POSITION, 1) : source, List::of));
        });
    }

    private void planColumn(int column) {
        List<Integer> path = List.of(column);
        DefaultRule rule = table.rule(path);
        boolean derived = rule != null && !(rule instanceof DefaultRule.Drawn);
        double nullRate = table.nullRate(path);
        if (nullRate > 0 && (derived || table.key().contains(column))) {
            throw table.slot(column)
                    .refuse("is " + (derived ? "derived" : "part of the key") + ", so it cannot have a null rate.");
        }
        if (!derived) {
            Generator generator = generators.computeIfAbsent(column, unused -> FieldGenerators.present(table, path));
            generators.put(column, generator.orNull(table.slot(column), nullRate));
        }
    }
}
