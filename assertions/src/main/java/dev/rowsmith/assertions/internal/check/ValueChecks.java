package dev.rowsmith.assertions.internal.check;

import dev.rowsmith.assertions.internal.rule.Matching;
import dev.rowsmith.assertions.internal.rule.Matching.Unmatched;
import dev.rowsmith.assertions.internal.rule.Side;
import dev.rowsmith.assertions.internal.rule.ValueRule;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.error.ErrorMessageFactory;
import org.assertj.core.error.ShouldBeSubsetOf;
import org.assertj.core.error.ShouldContain;
import org.assertj.core.error.ShouldContainAnyOf;
import org.assertj.core.error.ShouldContainExactly;
import org.assertj.core.error.ShouldContainExactlyInAnyOrder;
import org.assertj.core.error.ShouldContainOnly;
import org.assertj.core.error.ShouldContainsOnlyOnce;
import org.assertj.core.error.ShouldNotContain;
import org.assertj.core.error.ShouldNotHaveDuplicates;
import org.assertj.core.internal.ComparatorBasedComparisonStrategy;
import org.assertj.core.internal.ComparisonStrategy;
import org.jspecify.annotations.Nullable;

/**
 * Our own versions of AssertJ's set checks on a column, with AssertJ's messages. Its versions take quadratic time and
 * match greedily, which under a tolerance can miss a matching that exists. Each method returns the failure, if any.
 */
public final class ValueChecks {
    private final ColumnValues actual;
    private final List<@Nullable Object> expected;
    private final ValueRule rule;
    private final ComparisonStrategy wording;

    /** The expected values are those that {@link ColumnValues#accept} gave. */
    public ValueChecks(ColumnValues actual, List<@Nullable Object> expected) {
        this.actual = actual;
        this.expected = expected;
        this.rule = actual.rule();
        this.wording = new ComparatorBasedComparisonStrategy(actual.matching());
    }

    public Optional<ErrorMessageFactory> contains() {
        List<@Nullable Object> missing = missing();
        return unless(missing.isEmpty(), () -> ShouldContain.shouldContain(actual, expected, missing, wording));
    }

    public Optional<ErrorMessageFactory> containsAnyOf() {
        return unless(!found().isEmpty(), () -> ShouldContainAnyOf.shouldContainAnyOf(actual, expected, wording));
    }

    public Optional<ErrorMessageFactory> doesNotContain() {
        List<@Nullable Object> found = found();
        return unless(
                found.isEmpty(),
                () -> ShouldNotContain.shouldNotContain(actual, expected, new LinkedHashSet<>(found), wording));
    }

    public Optional<ErrorMessageFactory> isSubsetOf() {
        List<@Nullable Object> unexpected = unexpected();
        return unless(
                unexpected.isEmpty(), () -> ShouldBeSubsetOf.shouldBeSubsetOf(actual, expected, unexpected, wording));
    }

    public Optional<ErrorMessageFactory> containsOnly() {
        List<@Nullable Object> missing = missing();
        List<@Nullable Object> unexpected = unexpected();
        return unless(
                missing.isEmpty() && unexpected.isEmpty(),
                () -> ShouldContainOnly.shouldContainOnly(actual, expected, missing, unexpected, wording));
    }

    public Optional<ErrorMessageFactory> containsOnlyOnce() {
        Set<@Nullable Object> repeated = repeated("containsOnlyOnce", found());
        Set<@Nullable Object> missing = new LinkedHashSet<>(missing());
        return unless(
                missing.isEmpty() && repeated.isEmpty(),
                () -> ShouldContainsOnlyOnce.shouldContainsOnlyOnce(actual, expected, missing, repeated, wording));
    }

    public Optional<ErrorMessageFactory> doesNotHaveDuplicates() {
        Set<@Nullable Object> repeated = repeated("doesNotHaveDuplicates", actual);
        return unless(
                repeated.isEmpty(), () -> ShouldNotHaveDuplicates.shouldNotHaveDuplicates(actual, repeated, wording));
    }

    public Optional<ErrorMessageFactory> containsExactlyInAnyOrder() {
        Unmatched<@Nullable Object> left = Matching.unmatched(rule, actual, expected);
        return unless(
                left.isEmpty(),
                () -> ShouldContainExactlyInAnyOrder.shouldContainExactlyInAnyOrder(
                        actual, expected, left.missing(), left.unexpected(), wording));
    }

    public Optional<ErrorMessageFactory> containsExactly() {
        Unmatched<@Nullable Object> left = Matching.unmatched(rule, actual, expected);
        if (!left.isEmpty()) {
            return Optional.of(ShouldContainExactly.shouldContainExactly(
                    actual, expected, left.missing(), left.unexpected(), wording));
        }
        return IntStream.range(0, actual.size())
                .filter(i -> !rule.matches(actual.get(i), expected.get(i)))
                .mapToObj(i -> ShouldContainExactly.elementsDifferAtIndex(actual.get(i), expected.get(i), i, wording))
                .findFirst();
    }

    /** The actual values that match an expected one. */
    private List<@Nullable Object> found() {
        return Matching.matchingAny(rule, actual, expected);
    }

    /** The expected values that match no actual one. */
    private List<@Nullable Object> missing() {
        return Matching.withoutAnyMatch(rule, actual, expected);
    }

    /** The actual values that match no expected one. */
    private List<@Nullable Object> unexpected() {
        Set<@Nullable Object> found = Collections.newSetFromMap(new IdentityHashMap<>());
        found.addAll(found());
        return actual.stream().filter(value -> !found.contains(value)).toList();
    }

    /**
     * Being close is not transitive, so values under a tolerance or comparator do not fall into groups of duplicates.
     */
    private Set<@Nullable Object> repeated(String method, List<@Nullable Object> values) {
        if (!rule.isExact()) actual.refuseOptions(method);
        Set<@Nullable Object> seen = new HashSet<>();
        return values.stream()
                .filter(value -> !seen.add(rule.key(value, Side.ACTUAL)))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static Optional<ErrorMessageFactory> unless(boolean passes, Supplier<ErrorMessageFactory> failure) {
        return passes ? Optional.empty() : Optional.of(failure.get());
    }
}
