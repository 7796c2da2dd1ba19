package dev.rowsmith.factory.internal.table;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One table of a scenario: the rows that the test asked for, then those that other rows turned out to need. */
final class RelatedTable {
    private final Plan plan;
    private final Drafter drafter;
    private final List<Draft> drafts = new ArrayList<>();
    private final Map<List<@Nullable Object>, List<Draft>> byKey = new HashMap<>();
    private final List<Integer> key;

    /** For each set of columns that was searched, the rows that the test asked for by their values in it. */
    private final Map<List<Integer>, Map<List<@Nullable Object>, List<Draft>>> askedIndexes = new HashMap<>();

    private int asked;

    RelatedTable(Plan plan) {
        this.plan = plan;
        this.drafter = new Drafter(plan.table());
        this.key = plan.table().key();
    }

    Plan plan() {
        return plan;
    }

    Definition definition() {
        return plan.table();
    }

    List<Draft> drafts() {
        return drafts;
    }

    /** The complete rows that the test asked for. */
    List<Draft> asked() {
        return drafts.subList(0, asked);
    }

    /** Those of the asked rows, in order, that equal the partial row in every column that it has. */
    List<Draft> askedLike(Draft partial) {
        List<Integer> columns = partial.settled().stream().boxed().toList();
        return askedIndexes
                .computeIfAbsent(
                        columns, unused -> asked().stream().collect(Collectors.groupingBy(row -> row.key(columns))))
                .getOrDefault(partial.key(columns), List.of());
    }

    Draft add(Request request) {
        Draft draft = drafter.draft(drafts.size(), request);
        drafts.add(draft);
        return draft;
    }

    void closeRequests() {
        asked = drafts.size();
        drafts.forEach(draft -> byKey.computeIfAbsent(draft.key(key), unused -> new ArrayList<>())
                .add(draft));
    }

    /** The rows, usually one, with the key that the child names. One is added if there is none. */
    List<Draft> parentsOf(Draft child, Reference reference) {
        Draft wanted = new Draft(definition().type(), "the " + definition().label() + " row for " + child.origin());
        for (int i = 0; i < reference.keySize(); i++) {
            wanted.accept(
                    reference.parentColumns().get(i),
                    child.get(reference.columns().get(i)));
        }
        return byKey.computeIfAbsent(wanted.key(reference.parentColumns().subList(0, reference.keySize())), unused -> {
            drafts.add(wanted);
            return List.of(wanted);
        });
    }
}
