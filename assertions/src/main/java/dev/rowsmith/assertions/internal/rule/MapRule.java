package dev.rowsmith.assertions.internal.rule;

import dev.rowsmith.values.MapValues;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.jspecify.annotations.Nullable;

/** A map: the same keys, exactly, with matching values. */
public final class MapRule extends Rule {
    private static final String ABSENT = "(no entry)";

    private final Rule keys;
    private final Rule values;

    MapRule(Rule keys, Rule values) {
        this.keys = keys;
        this.values = values;
    }

    public Rule keys() {
        return keys;
    }

    public Rule values() {
        return values;
    }

    @Override
    public DataType dataType() {
        return DataTypes.createMapType(keys.dataType(), values.dataType());
    }

    @Override
    public boolean isExact() {
        return values.isExact();
    }

    @Override
    Object keyOf(Object value, Side side) {
        Map<@Nullable Object, @Nullable Object> meaning = new HashMap<>();
        ((Map<?, ?>) value).forEach((key, item) -> meaning.put(keys.key(key, side), values.key(item, side)));
        return meaning;
    }

    @Override
    boolean near(Object actual, Object expected) {
        if (isExact()) return super.near(actual, expected);
        List<Cell> found = new ArrayList<>();
        differencesInside("", actual, expected, found);
        return found.isEmpty();
    }

    /** Maps that can match have the same keys, so the value of the first key lines them up. */
    @Override
    List<Axis> axes() {
        // A binary's or struct's key has no text that equal keys surely share.
        if (!(keys.dataType() instanceof StringType || keys.dataType() instanceof NumericType)) return List.of();
        return axesOf(
                values,
                (value, side) -> ((Map<?, ?>) value)
                        .entrySet().stream()
                                .min(Comparator.comparing(entry -> String.valueOf(keys.key(entry.getKey(), side))))
                                .map(Map.Entry::getValue)
                                .orElse(null));
    }

    @Override
    String literal(Object value, Side side) {
        return MapValues.literal((Map<?, ?>) value, key -> keys.print(key, side), item -> values.print(item, side));
    }

    @Override
    void differencesInside(String path, Object actual, Object expected, List<Cell> found) {
        Map<@Nullable Object, Map.Entry<?, ?>> left = new HashMap<>();
        for (Map.Entry<?, ?> entry : ((Map<?, ?>) actual).entrySet())
            left.put(keys.key(entry.getKey(), Side.ACTUAL), entry);
        List<Cell> cells = new ArrayList<>();
        ((Map<?, ?>) expected).forEach((key, wanted) -> {
            String at = at(path, key, Side.EXPECTED);
            Map.Entry<?, ?> have = left.remove(keys.key(key, Side.EXPECTED));
            if (have == null) cells.add(new Cell(at, values.print(wanted, Side.EXPECTED), ABSENT));
            else values.differences(at, have.getValue(), wanted, cells);
        });
        for (Map.Entry<?, ?> extra : left.values()) {
            cells.add(new Cell(
                    at(path, extra.getKey(), Side.ACTUAL), ABSENT, values.print(extra.getValue(), Side.ACTUAL)));
        }
        cells.sort(Comparator.comparing(Cell::path));
        found.addAll(cells);
    }

    private String at(String path, @Nullable Object key, Side side) {
        return path + "[" + keys.print(key, side) + "]";
    }
}
