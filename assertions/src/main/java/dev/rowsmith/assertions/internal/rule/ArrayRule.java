package dev.rowsmith.assertions.internal.rule;

import static org.apache.spark.sql.functions.lit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** An array, element by element or as a multiset. */
public final class ArrayRule extends ValueRule {
    /** How many leading elements of an array become axes of the {@link CandidateIndex}. */
    private static final int INDEXED = 3;

    private final ValueRule element;
    private final boolean anyOrder;

    ArrayRule(ValueRule element, boolean anyOrder) {
        this.element = element;
        this.anyOrder = anyOrder;
    }

    public ValueRule element() {
        return element;
    }

    @Override
    public DataType dataType() {
        return DataTypes.createArrayType(element.dataType());
    }

    @Override
    public boolean isExact() {
        return element.isExact();
    }

    @Override
    Object keyOf(Object value, Side side) {
        List<@Nullable Object> keys = new ArrayList<>();
        for (Object item : (List<?>) value) keys.add(element.key(item, side));
        if (!anyOrder) return keys;
        Map<@Nullable Object, Integer> counts = new HashMap<>();
        for (Object key : keys) counts.merge(key, 1, Integer::sum);
        return counts;
    }

    @Override
    boolean near(Object actual, Object expected) {
        List<?> found = (List<?>) actual;
        List<?> wanted = (List<?>) expected;
        return anyOrder
                ? Matching.<Object>unmatched(element, found, wanted).isEmpty()
                : Matching.inOrder(element, found, wanted);
    }

    @Override
    public List<Axis> axes() {
        List<Axis> inner = element.axes();
        if (anyOrder)
            return inner.stream()
                    .filter(axis -> axis.rule().keepsOrder())
                    .map(Axis::leastInArray)
                    .toList();
        return IntStream.range(0, INDEXED)
                .boxed()
                .flatMap(i -> inner.stream()
                        .map(axis -> axis.within(
                                (array, side) -> i < ((List<?>) array).size() ? ((List<?>) array).get(i) : null,
                                (array, side) -> array.item(functions.get(array.column(), lit(i))))))
                .toList();
    }

    @Override
    String literal(Object value, Side side) {
        return ((List<?>) value)
                .stream().map(item -> element.print(item, side)).collect(Collectors.joining(", ", "[", "]"));
    }

    @Override
    void differencesInside(String path, Object actual, Object expected, List<Cell> found) {
        List<?> have = (List<?>) actual;
        List<?> wanted = (List<?>) expected;
        if (anyOrder || have.size() != wanted.size()) return;
        for (int i = 0; i < have.size(); i++)
            element.differences(path + "[" + i + "]", have.get(i), wanted.get(i), found);
    }

    @Override
    int order(Object one, Object other, Side side) {
        return Arrays.compare(
                ((List<?>) one).toArray(), ((List<?>) other).toArray(), (a, b) -> element.compare(a, b, side));
    }

    @Override
    public boolean isDecidedByHash() {
        return element.isDecidedByHash();
    }

    @Override
    List<Column> encodeValue(SparkValue value, Encoding encoding) {
        return Encoding.ofItems(value.column(), anyOrder, item -> element.encode(value.item(item), encoding));
    }

    /**
     * For unordered arrays of numbers, sorting finds the best matching. For other unordered elements, Spark can only
     * tell that the arrays are identical.
     */
    @Override
    Column nearInSpark(SparkValue actual, SparkValue expected) {
        if (anyOrder && !(element instanceof ToleranceRule)) return hashesAgree(actual, expected, false);
        Function<SparkValue, Column> items = array -> anyOrder ? functions.sort_array(array.column()) : array.column();
        return noneFalse(
                actual,
                functions.zip_with(
                        items.apply(actual),
                        items.apply(expected),
                        (one, other) -> element.surelyMatches(actual.item(one), expected.item(other))));
    }
}
