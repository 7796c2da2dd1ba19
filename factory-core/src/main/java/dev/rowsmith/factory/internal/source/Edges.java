package dev.rowsmith.factory.internal.source;

import dev.rowsmith.values.BadValueException;
import dev.rowsmith.values.ValueType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.VariantType;
import org.jspecify.annotations.Nullable;

/** The values of each type that most often break code, the simplest first. */
public final class Edges {
    private static final List<String> NUMBERS = List.of("0", "1", "-1");
    private static final List<String> FLOATS = List.of("-0.0", "0.1", "NaN", "Infinity", "-Infinity");

    /** The epoch, a leap day, a year's end, days on which clocks change, and the gap of the Gregorian calendar. */
    private static final List<String> DAYS = List.of(
            "1970-01-01",
            "2024-02-29",
            "2023-12-31",
            "2024-12-30",
            "2024-03-10",
            "2024-03-31",
            "1969-12-31",
            "1582-10-10");

    /** In UTC these are the moments at which clocks change in New York and Berlin; as local times, their gaps. */
    private static final List<String> TIMES = List.of(
            "1970-01-01T00:00:00",
            "2024-02-29T00:00:00",
            "2023-12-31T23:59:59.999999",
            "2024-03-10T07:00:00",
            "2024-03-10T02:30:00",
            "2024-03-31T01:00:00",
            "2024-10-27T00:30:00",
            "2024-10-27T01:30:00",
            "2024-11-03T05:30:00",
            "2024-11-03T06:30:00",
            "1969-12-31T23:59:59.999999",
            "2038-01-19T03:14:08");

    private static final List<String> TEXTS = List.of(
            "",
            "a",
            "A",
            " ",
            " a ",
            "null",
            "0",
            "\u00e9",
            "e\u0301",
            "\u00df",
            "\u0130",
            "\u65e5\u672c\u8a9e",
            "\ud83d\ude00",
            "a,b",
            "'\"",
            "%_",
            "\\",
            "a\nb",
            "\t");

    private static final List<String> VARIANTS = List.of("0", "null", "\"\"", "{}", "[]", "{\"a\":[1,null]}");

    private Edges() {}

    /** The edge values of a scalar type, without null. */
    static List<@Nullable Object> of(Slot slot) {
        DataType type = slot.type();
        List<Object> candidates = new ArrayList<>();
        if (type instanceof StringType) {
            candidates.addAll(TEXTS);
            candidates.add("x".repeat(Math.min(Texts.limit(type), 300)));
        } else if (type instanceof BooleanType) {
            candidates.addAll(List.of(false, true));
        } else if (type instanceof BinaryType) {
            candidates.addAll(List.of(new byte[0], new byte[] {0}, new byte[] {-1, -2}));
        } else if (type instanceof VariantType) {
            candidates.addAll(VARIANTS);
        } else if (Measures.isOrdered(type)) {
            addOrdered(slot, candidates);
        }
        List<@Nullable Object> edges = new ArrayList<>();
        for (Object candidate : candidates) {
            try {
                edges.add(ValueType.of(type).accept(candidate));
            } catch (BadValueException tooLargeForTheType) {
                // VARCHAR(1) and DECIMAL(2,2) have fewer edges than their kinds.
            }
        }
        return edges;
    }

    /** A field that nothing constrains may be null wherever its schema allows. */
    public static Generator allowingNull(Slot slot, Generator generator) {
        return slot.nullable()
                ? generator.withEdges(() -> withNull(generator.edges().get()))
                : generator;
    }

    static List<@Nullable Object> withNull(List<@Nullable Object> edges) {
        List<@Nullable Object> all = new ArrayList<>(edges);
        all.add(null);
        return all;
    }

    /** Each edge of each field, beside ordinary values of the other fields; and all last edges, often nulls, at once. */
    static List<@Nullable Object> ofStruct(List<Generator> fields) {
        @Nullable
        Object[] ordinary = fields.stream().map(field -> field.source().at(0)).toArray();
        @Nullable Object[] last = ordinary.clone();
        List<@Nullable Object> structs = new ArrayList<>();
        for (int i = 0; i < ordinary.length; i++) {
            for (Object edge : fields.get(i).edges().get()) {
                @Nullable Object[] cells = ordinary.clone();
                cells[i] = edge;
                last[i] = edge;
                structs.add(RowFactory.create(cells));
            }
        }
        structs.add(RowFactory.create(last));
        return structs;
    }

    static List<@Nullable Object> ofArray(Generator element, int min, int max) {
        List<@Nullable Object> arrays = new ArrayList<>();
        arrays.add(Collections.nCopies(min, element.source().at(0)));
        arrays.add(Collections.nCopies(max, element.source().at(0)));
        element.edges().get().forEach(edge -> arrays.add(Collections.nCopies(Math.max(min, 1), edge)));
        return arrays;
    }

    static List<@Nullable Object> ofMap(Generator key, Generator value) {
        List<@Nullable Object> maps = new ArrayList<>(List.of(Map.of()));
        key.edges()
                .get()
                .forEach(edge ->
                        maps.add(Collections.singletonMap(edge, value.source().at(0))));
        value.edges()
                .get()
                .forEach(edge -> maps.add(Collections.singletonMap(key.source().at(0), edge)));
        return maps;
    }

    private static void addOrdered(Slot slot, List<Object> candidates) {
        DataType type = slot.type();
        if (type instanceof NumericType) {
            candidates.addAll(NUMBERS);
            candidates.addAll(Measures.isFloating(type) ? FLOATS : List.of());
            if (type instanceof DecimalType decimal) {
                candidates.add(BigDecimal.ONE.movePointLeft(decimal.scale()));
            }
            candidates.add(Measures.highest(type).toString());
            candidates.add(Measures.lowest(type).toString());
            return;
        }
        Axis axis = Axis.finest(slot);
        if (type instanceof DateType) {
            DAYS.forEach(day -> candidates.add(LocalDate.parse(day)));
        } else if (Measures.isTimestamp(type)) {
            TIMES.forEach(time -> candidates.add(
                    axis.value(Measures.of(LocalDateTime.parse(time)).longValueExact())));
        } else {
            candidates.addAll(List.of(axis.value(0), axis.value(1), axis.value(-1)));
        }
        candidates.add(axis.value(axis.mark(Measures.highest(type), RoundingMode.DOWN)));
        candidates.add(axis.value(axis.mark(Measures.lowest(type), RoundingMode.DOWN)));
    }
}
