package dev.rowsmith.assertions;

import dev.rowsmith.assertions.internal.text.CheckFailure;
import java.util.Comparator;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.assertj.core.api.AbstractAssert;
import org.assertj.core.api.AbstractStringAssert;
import org.assertj.core.api.Condition;
import org.assertj.core.api.InstanceOfAssertFactory;
import org.assertj.core.error.AssertionErrorCreator;
import org.assertj.core.internal.Failures;
import org.assertj.core.presentation.Representation;
import org.jspecify.annotations.Nullable;

/**
 * The base of Rowsmith's assertions. AssertJ's inherited methods know neither our options nor that the object under
 * test could not be built, so each one first calls {@link #beforeInheritedCheck}. AssertJ's own options that our checks
 * cannot follow are refused.
 *
 * @param <SELF> the assertion
 * @param <ACTUAL> the object under test
 */
public abstract class StrictAssert<SELF extends StrictAssert<SELF, ACTUAL>, ACTUAL>
        extends AbstractAssert<SELF, ACTUAL> {
    /** As in {@link AbstractAssert}. */
    protected StrictAssert(@Nullable ACTUAL actual, Class<?> selfType) {
        super(actual, selfType);
    }

    /**
     * Fails if there is no object to check, and refuses any option that the check would drop.
     *
     * @param check the name of the inherited method
     */
    protected abstract void beforeInheritedCheck(String check);

    /** Refused, like {@code usingEquals}: no check of ours compares whole objects. */
    @Override
    public SELF usingComparator(Comparator<? super ACTUAL> comparator, @Nullable String description) {
        throw new IllegalArgumentException(
                "usingComparator and usingEquals would have no effect on Rowsmith's checks. For the values of a frame, use usingValueComparator.");
    }

    /** Refused: Rowsmith's messages print values as literals of their Spark types. */
    @Override
    public SELF withRepresentation(Representation representation) {
        throw new IllegalArgumentException(
                "withRepresentation would have no effect on Rowsmith's messages, which print values as literals of their Spark types.");
    }

    @Override
    public SELF isEqualTo(@Nullable Object expected) {
        return guarded("isEqualTo", () -> super.isEqualTo(expected));
    }

    @Override
    public SELF isNotEqualTo(@Nullable Object other) {
        return guarded("isNotEqualTo", () -> super.isNotEqualTo(other));
    }

    @Override
    public SELF isSameAs(@Nullable Object expected) {
        return guarded("isSameAs", () -> super.isSameAs(expected));
    }

    @Override
    public SELF isNotSameAs(@Nullable Object other) {
        return guarded("isNotSameAs", () -> super.isNotSameAs(other));
    }

    @Override
    public SELF isIn(Object... values) {
        return guarded("isIn", () -> super.isIn(values));
    }

    @Override
    public SELF isIn(Iterable<?> values) {
        return guarded("isIn", () -> super.isIn(values));
    }

    @Override
    public SELF isNotIn(Object... values) {
        return guarded("isNotIn", () -> super.isNotIn(values));
    }

    @Override
    public SELF isNotIn(Iterable<?> values) {
        return guarded("isNotIn", () -> super.isNotIn(values));
    }

    @Override
    public SELF is(Condition<? super ACTUAL> condition) {
        return guarded("is", () -> super.is(condition));
    }

    @Override
    public SELF isNot(Condition<? super ACTUAL> condition) {
        return guarded("isNot", () -> super.isNot(condition));
    }

    @Override
    public SELF has(Condition<? super ACTUAL> condition) {
        return guarded("has", () -> super.has(condition));
    }

    @Override
    public SELF doesNotHave(Condition<? super ACTUAL> condition) {
        return guarded("doesNotHave", () -> super.doesNotHave(condition));
    }

    @Override
    public SELF satisfies(Condition<? super ACTUAL> condition) {
        return guarded("satisfies", () -> super.satisfies(condition));
    }

    @Override
    public SELF matches(Predicate<? super ACTUAL> predicate) {
        return guarded("matches", () -> super.matches(predicate));
    }

    @Override
    public SELF matches(Predicate<? super ACTUAL> predicate, String description) {
        return guarded("matches", () -> super.matches(predicate, description));
    }

    @Override
    public SELF doesNotMatch(Predicate<? super ACTUAL> predicate) {
        return guarded("doesNotMatch", () -> super.doesNotMatch(predicate));
    }

    @Override
    public SELF doesNotMatch(Predicate<? super ACTUAL> predicate, String description) {
        return guarded("doesNotMatch", () -> super.doesNotMatch(predicate, description));
    }

    @Override
    public SELF isInstanceOf(Class<?> type) {
        return guarded("isInstanceOf", () -> super.isInstanceOf(type));
    }

    @Override
    public SELF isNotInstanceOf(Class<?> type) {
        return guarded("isNotInstanceOf", () -> super.isNotInstanceOf(type));
    }

    @Override
    public SELF isExactlyInstanceOf(Class<?> type) {
        return guarded("isExactlyInstanceOf", () -> super.isExactlyInstanceOf(type));
    }

    @Override
    public SELF isNotExactlyInstanceOf(Class<?> type) {
        return guarded("isNotExactlyInstanceOf", () -> super.isNotExactlyInstanceOf(type));
    }

    @Override
    public SELF isInstanceOfAny(Class<?>... types) {
        return guarded("isInstanceOfAny", () -> super.isInstanceOfAny(types));
    }

    @Override
    public SELF isNotInstanceOfAny(Class<?>... types) {
        return guarded("isNotInstanceOfAny", () -> super.isNotInstanceOfAny(types));
    }

    @Override
    public SELF isOfAnyClassIn(Class<?>... types) {
        return guarded("isOfAnyClassIn", () -> super.isOfAnyClassIn(types));
    }

    @Override
    public SELF isNotOfAnyClassIn(Class<?>... types) {
        return guarded("isNotOfAnyClassIn", () -> super.isNotOfAnyClassIn(types));
    }

    @Override
    public SELF hasSameClassAs(Object other) {
        return guarded("hasSameClassAs", () -> super.hasSameClassAs(other));
    }

    @Override
    public SELF doesNotHaveSameClassAs(Object other) {
        return guarded("doesNotHaveSameClassAs", () -> super.doesNotHaveSameClassAs(other));
    }

    @Override
    public SELF hasSameHashCodeAs(Object other) {
        return guarded("hasSameHashCodeAs", () -> super.hasSameHashCodeAs(other));
    }

    @Override
    public SELF doesNotHaveSameHashCodeAs(Object other) {
        return guarded("doesNotHaveSameHashCodeAs", () -> super.doesNotHaveSameHashCodeAs(other));
    }

    @Override
    public SELF hasToString(String text) {
        return guarded("hasToString", () -> super.hasToString(text));
    }

    @Override
    public SELF doesNotHaveToString(String text) {
        return guarded("doesNotHaveToString", () -> super.doesNotHaveToString(text));
    }

    @Override
    public <T> SELF isInstanceOfSatisfying(Class<T> type, Consumer<T> requirements) {
        return guarded("isInstanceOfSatisfying", () -> super.isInstanceOfSatisfying(type, requirements));
    }

    @Override
    protected SELF satisfiesForProxy(Consumer<? super ACTUAL>[] requirements) {
        return guarded("satisfies", () -> super.satisfiesForProxy(requirements));
    }

    @Override
    protected SELF satisfiesAnyOfForProxy(Consumer<? super ACTUAL>[] requirements) {
        return guarded("satisfiesAnyOf", () -> super.satisfiesAnyOfForProxy(requirements));
    }

    @Override
    public <ASSERT extends AbstractAssert<?, ?>> ASSERT asInstanceOf(InstanceOfAssertFactory<?, ASSERT> factory) {
        return guarded("asInstanceOf", () -> super.asInstanceOf(factory));
    }

    @Override
    public AbstractStringAssert<?> asString() {
        return guarded("asString", () -> super.asString());
    }

    private <T> T guarded(String check, Supplier<T> inherited) {
        beforeInheritedCheck(check);
        return inherited.get();
    }

    /**
     * Runs a check of ours. Every failure becomes an {@code AssertionError} here, with the chain's description.
     * AssertJ's own method for the IDE's diff would expand a "%n" in the data.
     */
    final <T> T verdict(Supplier<T> work) {
        try {
            return work.get();
        } catch (CheckFailure failed) {
            AssertionError described = failure("%s", failed.getMessage());
            AssertionError error = failed.sides()
                    .map(sides -> new AssertionErrorCreator()
                            .assertionError(
                                    described.getMessage(), sides.actual(), sides.expected(), info.representation()))
                    .orElse(described);
            error.setStackTrace(described.getStackTrace());
            if (failed.getCause() != null) error.initCause(failed.getCause());
            Failures.instance().printThreadDumpIfNeeded();
            throw error;
        }
    }

    /** The same for a check that has no result. */
    final SELF check(Runnable check) {
        return verdict(() -> {
            check.run();
            return myself;
        });
    }
}
