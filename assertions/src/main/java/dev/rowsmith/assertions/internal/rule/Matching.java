package dev.rowsmith.assertions.internal.rule;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Pairs the values of two lists under a rule. */
public final class Matching {
    /** The values of each side that were not paired. */
    public record Unmatched<T>(List<T> missing, List<T> unexpected) {
        public boolean isEmpty() {
            return missing.isEmpty() && unexpected.isEmpty();
        }
    }

    /** The values that a matching left unpaired, and whether that matching is a maximum one. */
    public record Outcome<T>(Unmatched<T> left, boolean fewest) {}

    /** One part of the partition by key. Only values in the same part can match. */
    private record Group<T>(List<T> actual, List<T> expected) {}

    private Matching() {}

    public static boolean inOrder(ValueRule rule, List<?> actual, List<?> expected) {
        if (actual.size() != expected.size()) return false;
        for (int i = 0; i < actual.size(); i++) {
            if (!rule.matches(actual.get(i), expected.get(i))) return false;
        }
        return true;
    }

    /** Compares as multisets: each value is used once, and as many as possible are paired. */
    public static <T> Unmatched<T> unmatched(ValueRule rule, List<? extends T> actual, List<? extends T> expected) {
        return Matching.<T>pair(rule, actual, expected, false).left();
    }

    /**
     * As {@link #unmatched}, but it may stop once no perfect matching can exist, and then leaves more values than a
     * maximum matching would.
     */
    public static <T> Outcome<T> verdict(ValueRule rule, List<? extends T> actual, List<? extends T> expected) {
        return pair(rule, actual, expected, true);
    }

    private static <T> Outcome<T> pair(
            ValueRule rule, List<? extends T> actual, List<? extends T> expected, boolean mayGiveUp) {
        Unmatched<T> left = new Unmatched<>(new ArrayList<>(), new ArrayList<>());
        if (inOrder(rule, actual, expected)) return new Outcome<>(left, true);
        List<Axis> axes = rule.axes();
        boolean fewest = true;
        for (Group<T> group : Matching.<T>groups(rule, actual, expected)) {
            int paired = Math.min(group.actual().size(), group.expected().size());
            if (rule.isExact() || paired == 0 || inOrder(rule, group.actual(), group.expected())) {
                for (int i = paired; i < group.expected().size(); i++)
                    left.missing().add(group.expected().get(i));
                for (int i = paired; i < group.actual().size(); i++)
                    left.unexpected().add(group.actual().get(i));
            } else {
                BipartiteMatching<T> matching = new BipartiteMatching<>(rule, axes, group.actual(), group.expected());
                fewest &= matching.run(mayGiveUp);
                matching.addUnpaired(left);
            }
        }
        return new Outcome<>(left, fewest);
    }

    /** The actual values that match any expected one. */
    public static <T> List<T> matchingAny(ValueRule rule, List<T> actual, List<T> expected) {
        List<T> found = new ArrayList<>();
        List<Axis> axes = rule.axes();
        for (Group<T> group : groups(rule, actual, expected)) {
            if (group.expected().isEmpty()) continue;
            CandidateIndex<T> index = CandidateIndex.of(rule, axes, group.actual());
            CandidateIndex<T>.Pool unclaimed = index.newPool();
            for (T wanted : group.expected()) {
                unclaimed.takeAll(index.query(wanted)).forEach(point -> found.add(point.value()));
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
            CandidateIndex<T> index = CandidateIndex.of(rule, axes, group.actual());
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
