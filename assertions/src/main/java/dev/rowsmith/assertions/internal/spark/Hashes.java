package dev.rowsmith.assertions.internal.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.when;
import static org.apache.spark.sql.functions.xxhash64;

import dev.rowsmith.assertions.internal.rule.ArrayRule;
import dev.rowsmith.assertions.internal.rule.LooseRule;
import dev.rowsmith.assertions.internal.rule.MapRule;
import dev.rowsmith.assertions.internal.rule.Rule;
import dev.rowsmith.assertions.internal.rule.Side;
import dev.rowsmith.assertions.internal.rule.StructRule;
import dev.rowsmith.assertions.internal.rule.StructRule.Member;
import dev.rowsmith.values.Addressable;
import dev.rowsmith.values.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.sql.types.VariantType;

/**
 * Hashes of one side's rows under a rule, as Spark expressions.
 *
 * <p>Spark's hash functions skip nulls and ignore nesting, so each value is first spelled out as an unambiguous
 * sequence: a null flag before every value, a length before every array, and map entries in sorted order. Two lanes
 * with different seeds make 128 bits.
 */
public final class Hashes {
    public static final int LANES = 2;

    /** The columns of {@link #rows}: the lanes of the exact part's hash, and the row as a struct. */
    public static final String HASH0 = "hash0";

    public static final String HASH1 = "hash1";
    public static final String ROW = "row";

    private static final long[] SEEDS = {0x243F6A8885A308D3L, 0x13198A2E03707344L};

    private final Addressable source;
    private final StructRule rule;
    private final Side side;

    public Hashes(Addressable source, StructRule rule, Side side) {
        this.source = source;
        this.rule = rule;
        this.side = side;
    }

    /** Rows with equal hashes match. Under an {@linkplain #decide exact} rule the converse holds too. */
    public Column whole(int lane) {
        return hash(lane, false);
    }

    /** Rows that match have equal hashes. */
    public Column exactPart(int lane) {
        return hash(lane, true);
    }

    /** Each row as a struct, after the hash of its exact part and before any more columns. */
    public Dataset<Row> rows(Column... more) {
        Stream<Column> first = Stream.of(
                exactPart(0).as(HASH0),
                exactPart(1).as(HASH1),
                functions.struct(col("*")).as(ROW));
        return source.frame().select(Stream.concat(first, Arrays.stream(more)).toArray(Column[]::new));
    }

    /** The columns of {@link #rows} to join or group by, and any more. */
    public static String[] by(String... more) {
        return Stream.concat(Stream.of(HASH0, HASH1), Arrays.stream(more)).toArray(String[]::new);
    }

    /** Whether hashes alone decide a match. */
    public static boolean decide(Rule rule) {
        if (rule instanceof StructRule struct)
            return struct.members().stream().allMatch(member -> decide(member.rule()));
        if (rule instanceof ArrayRule array) return decide(array.element());
        if (rule instanceof MapRule map) return decide(map.keys()) && decide(map.values());
        DataType type = rule.dataType();
        return rule.isExact() && !(type instanceof VariantType) && !isOpaque(type);
    }

    private static boolean isOpaque(DataType type) {
        return type instanceof UserDefinedType || type.typeName().startsWith("geo");
    }

    private Column hash(int lane, boolean exactPart) {
        List<Column> parts = new ArrayList<>();
        Encoder encoder = new Encoder(side, exactPart);
        for (Member member : rule.members()) {
            encoder.add(member.rule(), source.column(member.index(side)), source.type(member.index(side)), parts);
        }
        return hash(lane, parts);
    }

    /** The whole hash of one value. */
    static Column ofValue(int lane, Rule rule, Column value, DataType type, Side side) {
        List<Column> parts = new ArrayList<>();
        new Encoder(side, false).add(rule, value, type, parts);
        return hash(lane, parts);
    }

    private static Column hash(int lane, List<Column> parts) {
        return xxhash64(
                Stream.concat(Stream.of(lit(SEEDS[lane])), parts.stream()).toArray(Column[]::new));
    }

    private record Encoder(Side side, boolean exactPart) {
        void add(Rule rule, Column value, DataType type, List<Column> parts) {
            if (rule instanceof LooseRule) {
                if (!exactPart) parts.add(neverEqual());
                return;
            }
            parts.add(value.isNull());
            if (rule instanceof StructRule struct) {
                for (Member member : struct.members()) {
                    StructField field = ((StructType) type).fields()[member.index(side)];
                    add(member.rule(), value.getField(field.name()), field.dataType(), parts);
                }
            } else if (rule instanceof ArrayRule array) {
                DataType element = ((ArrayType) type).elementType();
                addItems(value, array.anyOrder(), (item, out) -> add(array.element(), item, element, out), parts);
            } else if (rule instanceof MapRule map) {
                addItems(
                        functions.map_entries(value),
                        true,
                        (entry, out) -> {
                            add(map.keys(), entry.getField("key"), ((MapType) type).keyType(), out);
                            add(map.values(), entry.getField("value"), ((MapType) type).valueType(), out);
                        },
                        parts);
            } else if (decide(rule) || !exactPart) {
                addLeaf(value, type, parts);
            }
        }

        private void addItems(
                Column items, boolean sorted, BiConsumer<Column, List<Column>> addItem, List<Column> parts) {
            Column encoded = functions.transform(items, item -> {
                List<Column> itemParts = new ArrayList<>(List.of(lit(true)));
                addItem.accept(item, itemParts);
                return functions.struct(IntStream.range(0, itemParts.size())
                        .mapToObj(i -> itemParts.get(i).as(Names.positional(i)))
                        .toArray(Column[]::new));
            });
            parts.add(functions.array_size(items));
            parts.add(sorted ? functions.sort_array(encoded) : encoded);
        }

        private void addLeaf(Column value, DataType type, List<Column> parts) {
            if (type instanceof VariantType) {
                // JSON spells a date like a string. The schema tells them apart unless an array mixes types.
                Column schema = functions.schema_of_variant(value);
                Collections.addAll(
                        parts,
                        functions.to_json(value),
                        schema,
                        when(schema.contains("VARIANT"), neverEqual()).otherwise(-1));
            } else if (type.equals(DataTypes.CalendarIntervalType)) {
                // Spark's generated hash code leaves out an interval's days.
                parts.add(value.cast(DataTypes.StringType));
            } else if (isOpaque(type)) {
                Collections.addAll(parts, neverEqual(), type instanceof UserDefinedType ? value : lit(0));
            } else {
                // As bytes, a string is beyond the reach of its collation.
                parts.add(
                        type instanceof StringType && !type.equals(DataTypes.StringType)
                                ? value.cast(DataTypes.BinaryType)
                                : value);
            }
        }

        /** Keeps Spark from calling rows equal, so that the client judges them. */
        private Column neverEqual() {
            return lit(side == Side.ACTUAL ? 0 : 1);
        }
    }
}
