package dev.rowsmith.factory;

import dev.rowsmith.factory.internal.source.FakerPool;
import dev.rowsmith.factory.internal.source.Recipe;
import dev.rowsmith.factory.internal.source.Recipes;
import dev.rowsmith.factory.internal.table.DefaultRule;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import net.datafaker.Faker;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Where a field's values come from, for {@link Factory#withDefault} or a {@link RowSpec}. All but {@link #derived}
 * serve both {@code rows} and {@code generate}. Arguments are Java values or their text, checked against the column.
 */
public final class Values {
    private final DefaultRule rule;

    private Values(DefaultRule rule) {
        this.rule = rule;
    }

    /** The same value in every row. */
    public static Values constant(@Nullable Object value) {
        return of(Recipes.oneOf(Collections.singletonList(Copies.of(value))));
    }

    /** One of the values at random. */
    public static Values oneOf(@Nullable Object... values) {
        return of(Recipes.oneOf(Copies.ofAll(values)));
    }

    /** The values in turn, again and again. */
    public static Values cycle(@Nullable Object... values) {
        return of(Recipes.cycle(Copies.ofAll(values)));
    }

    /** One of the map's keys, each as often as its weight says. The weights need not add up to anything. */
    public static Values weighted(Map<?, ? extends Number> weights) {
        return of(Recipes.weighted(weights));
    }

    /** The same for a Scala map, whose weights are numbers of any type. */
    public static Values weighted(scala.collection.Map<?, ?> weights) {
        Map<@Nullable Object, Number> numbers = new LinkedHashMap<>();
        CollectionConverters.asJava(weights).forEach((value, weight) -> {
            if (!(weight instanceof Number number)) {
                throw new IllegalArgumentException("The weight of " + value + " is " + weight + ", not a number.");
            }
            numbers.put(value, number);
        });
        return weighted(numbers);
    }

    /** Numbers, dates, timestamps or intervals, uniform from {@code min} to {@code max}, both included. */
    public static Values between(Object min, Object max) {
        return of(Recipes.between(min, max));
    }

    /** 1, 2, 3 and so on. */
    public static Values sequence() {
        return sequence(1);
    }

    /** Counts up from the start by 1, by a day for dates, or by a second for timestamps. */
    public static Values sequence(Object start) {
        return of(Recipes.sequence(start, null));
    }

    /** Counts from the start in steps of a number, or of a {@code Duration} for dates and timestamps. */
    public static Values sequence(Object start, Object step) {
        return of(Recipes.sequence(start, step));
    }

    /** The prefix followed by 1, 2, 3 and so on. */
    public static Values numbered(String prefix) {
        return of(Recipes.numbered(prefix));
    }

    /**
     * Text in which {@code #} is a random digit, {@code ?} a capital letter and {@code ^} a hexadecimal digit. A
     * backslash makes the next character literal.
     */
    public static Values template(String template) {
        return of(Recipes.template(template));
    }

    /** One of 1,000 values from a Datafaker provider, in the factory's locale. */
    public static Values faker(Function<Faker, ?> provider) {
        return faker(provider, FakerPool.DEFAULT_SIZE);
    }

    /** The same from a pool of the given size, at most 100,000. */
    public static Values faker(Function<Faker, ?> provider, int poolSize) {
        return of(new FakerPool(provider, poolSize));
    }

    /** Normally distributed numbers, rounded to the column's type. */
    public static Values normal(double mean, double deviation) {
        return normal(mean, deviation, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }

    /** The same within bounds: a draw beyond one becomes that bound. */
    public static Values normal(double mean, double deviation, double min, double max) {
        return of(Recipes.normal(mean, deviation, min, max));
    }

    /** Exponentially distributed numbers, rounded to the column's type. */
    public static Values exponential(double mean) {
        return exponential(mean, Double.POSITIVE_INFINITY);
    }

    /** The same up to a bound: a draw beyond it becomes the bound. */
    public static Values exponential(double mean, double max) {
        return of(Recipes.exponential(mean, max));
    }

    /** The whole numbers 1 to {@code n}, where k has a chance proportional to {@code 1 / k^exponent}. */
    public static Values zipf(long n, double exponent) {
        return of(Recipes.ranks(n)).skewed(exponent);
    }

    /** The date or time of the factory's clock. */
    public static Values now() {
        return past(Duration.ZERO);
    }

    /** Dates or timestamps up to this long before the factory's clock. */
    public static Values past(Duration atMost) {
        return of(Recipes.aroundNow(atMost.negated(), Duration.ZERO));
    }

    /** Dates or timestamps up to this long after the factory's clock. */
    public static Values future(Duration atMost) {
        return of(Recipes.aroundNow(Duration.ZERO, atMost));
    }

    /** Arrays of {@code min} to {@code max} elements, at most 100, which differ if there are enough to choose from. */
    public static Values arrayOf(Values element, int min, int max) {
        return of(Recipes.arrayOf(element.recipe(), min, max));
    }

    /** Maps of one to three entries. */
    public static Values mapOf(Values key, Values value) {
        return of(Recipes.mapOf(key.recipe(), value.recipe()));
    }

    /** A Spark SQL expression over the row's other columns, cast to this column's type. */
    public static Values sql(String expression) {
        return new Values(new DefaultRule.Sql(expression));
    }

    /** Java code over the row's other columns. It runs on the client, so {@code generate} refuses it. */
    public static Values derived(Function<RowValues, @Nullable Object> function) {
        return new Values(new DefaultRule.Computed(row -> function.apply(row::apply)));
    }

    /** The same values by Zipf's law: the first is the most frequent, and more so the larger the exponent. */
    public Values skewed(double exponent) {
        return of(Recipes.zipf(recipe(), exponent));
    }

    DefaultRule rule() {
        return rule;
    }

    private static Values of(Recipe recipe) {
        return new Values(new DefaultRule.Drawn(recipe));
    }

    private Recipe recipe() {
        if (rule instanceof DefaultRule.Drawn drawn) {
            return drawn.recipe();
        }
        throw new IllegalArgumentException(
                "A derived value stands for a whole column: it cannot be skewed or be an array's element.");
    }
}
