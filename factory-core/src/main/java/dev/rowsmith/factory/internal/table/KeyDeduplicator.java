package dev.rowsmith.factory.internal.table;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes default keys unique, among themselves and against those that the test set, by giving a row whose key is taken
 * the next free one. A key that the test sets in full is left alone even if it repeats, since tests of de-duplication
 * need that.
 */
final class KeyDeduplicator {
    private final Plan plan;
    private final UniqueGroup group;
    private final List<Draft> drafts;
    private final List<BitSet> given;
    private final List<Integer> compared;
    private final Set<List<@Nullable Object>> taken = new HashSet<>();

    /**
     * For each combination of values that cannot change, where the last search for a free key ended, so that no search
     * starts over.
     */
    private final Map<List<?>, Long> cursors = new HashMap<>();

    KeyDeduplicator(Plan plan, UniqueGroup group, List<Draft> drafts, List<BitSet> given) {
        this.plan = plan;
        this.group = group;
        this.drafts = drafts;
        this.given = given;
        // A derived column has no value yet while the others can still move.
        this.compared = new ArrayList<>(group.columns());
        compared.removeIf(column -> group.isEnumerable() && plan.source(column) == null);
    }

    void separate() {
        List<Integer> open = new ArrayList<>();
        for (int position = 0; position < drafts.size(); position++) {
            if (givesAll(given.get(position))) {
                claim(drafts.get(position));
            } else {
                open.add(position);
            }
        }
        List<Integer> clashing = new ArrayList<>();
        for (int position : open) {
            if (!claim(drafts.get(position))) {
                clashing.add(position);
            }
        }
        clashing.forEach(position -> move(drafts.get(position), given.get(position)));
    }

    private boolean givesAll(BitSet columns) {
        for (int column : compared) {
            if (!columns.get(column)) {
                return false;
            }
        }
        return true;
    }

    /**
     * Reserves the row's key, and returns false if it is taken. As in SQL, a key with a null in it collides with no
     * other.
     */
    private boolean claim(Draft draft) {
        List<@Nullable Object> key = plan.table().groupingKey(compared, draft::get);
        return key.contains(null) || taken.add(key);
    }

    private void move(Draft draft, BitSet fixed) {
        List<UniqueGroup.Part> free = group.parts().stream()
                .filter(part -> compared.stream()
                        .noneMatch(column -> fixed.get(column) && part.values().containsKey(column)))
                .toList();
        List<Integer> still = compared.stream()
                .filter(column -> free.stream().noneMatch(part -> part.values().containsKey(column)))
                .toList();
        List<?> search = List.of(still, draft.key(still));
        long candidate = cursors.getOrDefault(search, 0L);
        do {
            long rest = candidate++;
            for (UniqueGroup.Part part : free) {
                long digit = rest % part.size();
                part.values().forEach((column, values) -> {
                    if (!fixed.get(column)) {
                        draft.set(column, values.at(digit));
                    }
                });
                rest /= part.size();
            }
            if (rest > 0) {
                throw new IllegalArgumentException(draft.origin() + ": the unique values of "
                        + plan.table().describe(group.columns())
                        + " have run out; every one that this row could take is in use."
                        + " Widen the range or the pool, or set the value.");
            }
        } while (!claim(draft));
        cursors.put(search, candidate);
    }
}
