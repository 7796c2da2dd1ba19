package dev.rowsmith.assertions.internal.rule;

import dev.rowsmith.assertions.internal.rule.Options.Flag;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.sql.types.StructType;

/** Pairs the fields of two structs, by name or by position, and drops the pairs that the options leave out. */
final class FieldPairs {
    static final int NONE = -1;

    /** A field's index on each side; {@link #NONE} where a side lacks it. */
    record Pair(int actual, int expected, OptionScope scope) {}

    private FieldPairs() {}

    static List<Pair> of(StructType actual, StructType expected, OptionScope scope, Options options) {
        String[] found = actual.fieldNames();
        String[] wanted = expected.fieldNames();
        // When fields pair by position and the structs are equally wide, ignoring a field ignores its partner too.
        // When their widths differ, each side drops its ignored fields first.
        boolean pairFirst = !options.has(Flag.ANY_NAMES) || found.length == wanted.length;
        Function<String, String> label = name -> {
            if (options.has(Flag.ANY_NAMES)) return "";
            return options.has(Flag.ANY_NAME_CASE) ? name.toLowerCase(Locale.ROOT) : name;
        };
        Map<String, Queue<Integer>> waiting = new HashMap<>();
        for (int i = 0; i < wanted.length; i++) {
            if (pairFirst || !scope.field(wanted[i]).isLeftOutOf(scope)) {
                waiting.computeIfAbsent(label.apply(wanted[i]), name -> new ArrayDeque<>())
                        .add(i);
            }
        }
        // If both sides have a name at different positions, an option that uses it applies to the actual side's field.
        Set<String> taken = new HashSet<>(Arrays.asList(found));
        List<Pair> pairs = new ArrayList<>();
        for (int i = 0; i < found.length; i++) {
            if (!pairFirst && scope.field(found[i]).isLeftOutOf(scope)) continue;
            Queue<Integer> partners = waiting.get(label.apply(found[i]));
            Integer partner = partners == null ? null : partners.poll();
            pairs.add(
                    partner == null
                            ? new Pair(i, NONE, scope.field(found[i]))
                            : new Pair(
                                    i,
                                    partner,
                                    scope.field(
                                            found[i], taken.contains(wanted[partner]) ? found[i] : wanted[partner])));
        }
        waiting.values().stream()
                .flatMap(Queue::stream)
                .sorted()
                .forEach(i -> pairs.add(new Pair(NONE, i, scope.field(wanted[i]))));
        return pairs.stream().filter(pair -> !pair.scope().isLeftOutOf(scope)).toList();
    }
}
