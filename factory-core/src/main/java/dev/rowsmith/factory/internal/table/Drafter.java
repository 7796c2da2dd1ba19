package dev.rowsmith.factory.internal.table;

import dev.rowsmith.factory.internal.source.Generator;
import dev.rowsmith.factory.internal.source.Slot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Checks the values that specs set and starts a {@link Draft} with them. One instance serves one frame, and caches the
 * generators that it needs.
 */
final class Drafter {
    private final Definition table;
    private final Map<List<?>, Generator> bound = new HashMap<>();

    Drafter(Definition table) {
        this.table = table;
    }

    Draft draft(int position, Request request) {
        Draft draft = new Draft(table.type(), Objects.requireNonNullElse(request.origin(), table.rowLabel(position)));
        for (FieldValue field : FieldValue.resolve(table.type(), request, draft.origin())) {
            FieldPath path = field.path();
            Object value = field.value() instanceof DefaultRule rule ? draw(rule, path, position) : field.value();
            Object column = field.setIn(
                    draft.get(path.column()),
                    value,
                    outer -> defaultOf(outer, position),
                    reason -> table.slot(path.indexes())
                            .refuse("cannot be set in " + table.rowLabel(position) + ", because " + reason));
            draft.accept(path.column(), column);
        }
        return draft;
    }

    private @Nullable Object draw(DefaultRule rule, FieldPath path, int position) {
        Slot slot = table.slot(path.indexes());
        if (!(rule instanceof DefaultRule.Drawn drawn)) {
            throw slot.refuse("can be derived by a factory's withDefault, but not by a row spec.");
        }
        Generator generator = bound.computeIfAbsent(
                List.of(rule, path.indexes()), unused -> drawn.recipe().bind(slot));
        generator.requireRoomFor(slot, position + 1L);
        return generator.source().at(position);
    }

    private @Nullable Object defaultOf(List<Integer> path, int position) {
        DefaultRule rule = table.rule(path);
        if (rule != null && !(rule instanceof DefaultRule.Drawn)) {
            throw table.slot(path).refuse("is derived, so a row can set it only as a whole.");
        }
        Generator generator = bound.computeIfAbsent(path, unused -> FieldGenerators.present(table, path));
        generator.requireRoomFor(table.slot(path), position + 1L);
        return generator.source().at(position);
    }
}
