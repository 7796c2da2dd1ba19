package dev.rowsmith.assertions.internal.rule;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Pairs the values of two lists under a rule. */
public final class Matching {
    /** What is left on each side when as many values as possible are paired. */
    public record Unmatched<T>(List<T> missing, List<T> unexpected) {
        public boolean isEmpty() {
            return missing.isEmpty() && unexpected.isEmpty();
        }
    }

    /** One part of the partition by key. Only values in the same part can match. */
    private record Group<T>(List<T> actual, List<T> expected) {}

    private Matching() {}

    public static boolean inOrder(ValueRule rule, List<?> actual, List<?> expected) {
        return actual.size() == expected.size()
                && IntStream.range(0, actual.size()).allMatch(i -> rule.matches(actual.get(i), expected.get(i)));
    }

    /** Compares as multisets: each value is used once. */
    public static <T> Unmatched<T> unmatched(ValueRule rule, List<? extends T> actual, List<? extends T> expected) {
        Unmatched<T> left = new Unmatched<>(new ArrayList<>(), new ArrayList<>());
        if (inOrder(rule, actual, expected)) return left;
        List<Axis> axes = rule.axes();
        for (Group<T> group : Matching.<T>groups(rule, actual, expected)) {
            if (rule.isExact() || inOrder(rule, group.actual(), group.expected())) {
                int paired = Math.min(group.actual().size(), group.expected().size());
                left.missing()
                        .addAll(group.expected()
                                .subList(paired, group.expected().size()));
                left.unexpected()
                        .addAll(group.actual().subList(paired, group.actual().size()));
            } else {
                new BipartiteMatching<>(new CandidateIndex<>(rule, axes, group.actual()), group.expected())
                        .addUnpaired(left);
            }
        }
        return left;
    }

    /** The actual values that match any expected one. */
    public static <T> List<T> matchingAny(ValueRule rule, List<T> actual, List<T> expected) {
        List<T> found = new ArrayList<>();
        List<Axis> axes = rule.axes();
        for (Group<T> group : groups(rule, actual, expected)) {
            if (group.expected().isEmpty()) continue;
            CandidateIndex<T> index = new CandidateIndex<>(rule, axes, group.actual());
            CandidateIndex<T>.Pool unclaimed = index.newPool();
            for (T wanted : group.expected()) {
                CandidateIndex.Query<T> query = index.query(wanted);
                IntStream.generate(() -> unclaimed.take(query, true))
                        .takeWhile(node -> node != CandidateIndex.NONE)
                        .forEach(node -> found.add(index.get(node)));
            }
        }
        return found;
    }

    /** The expected values that match no actual one. */
    public static <T> List<T> withoutAnyMatch(ValueRule rule, List<T> actual, List<T> expected) {
        List<T> absent = new ArrayList<>();
        List<Axis> axes = rule.axes();
        for (Group<T> group : groups(rule, actual, expected)) {
            if (group.expected().isEmpty()) continue;
            CandidateIndex<T> index = new CandidateIndex<>(rule, axes, group.actual());
            CandidateIndex<T>.Pool all = index.newPool();
            group.expected().stream()
                    .filter(wanted -> !all.hasMatch(index.query(wanted)))
                    .forEach(absent::add);
        }
        return absent;
    }

    private static <T> Collection<Group<T>> groups(
            ValueRule rule, List<? extends T> actual, List<? extends T> expected) {
        Map<@Nullable Object, Group<T>> groups = new LinkedHashMap<>(2 * actual.size());
        Function<@Nullable Object, Group<T>> empty = key -> new Group<>(new ArrayList<>(1), new ArrayList<>(1));
        for (T value : actual)
            groups.computeIfAbsent(rule.key(value, Side.ACTUAL), empty).actual().add(value);
        for (T value : expected)
            groups.computeIfAbsent(rule.key(value, Side.EXPECTED), empty)
                    .expected()
                    .add(value);
        return groups.values();
    }
}
