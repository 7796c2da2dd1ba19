package dev.rowsmith.assertions.internal.rule;

import static org.apache.spark.sql.functions.lit;

import dev.rowsmith.values.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;

/**
 * How one side's values are spelled out as inputs for Spark's hash function. That function skips nulls and ignores
 * nesting, so the spelling must be unambiguous: a null flag before every value, a length before every array, and map
 * entries in sorted order.
 *
 * @param exactPart if set, values that match have equal inputs; if not, values with equal inputs match
 */
public record Encoding(Side side, boolean exactPart) {
    /** Hashes with this many different seeds make 128 bits. */
    public static final int LANES = 2;

    private static final long[] SEEDS = {0x243F6A8885A308D3L, 0x13198A2E03707344L};

    public static Column hash(int lane, List<Column> inputs) {
        return functions.xxhash64(
                Stream.concat(Stream.of(lit(SEEDS[lane])), inputs.stream()).toArray(Column[]::new));
    }

    /** An input that differs between the sides. It keeps Spark from calling rows equal, so that the client judges them. */
    Column neverEqual() {
        return lit(side == Side.ACTUAL ? 0 : 1);
    }

    static List<Column> ofItems(Column items, boolean anyOrder, Function<Column, List<Column>> encodeItem) {
        Column encoded = functions.transform(items, item -> {
            List<Column> inputs = new ArrayList<>(List.of(lit(true)));
            inputs.addAll(encodeItem.apply(item));
            return functions.struct(IntStream.range(0, inputs.size())
                    .mapToObj(i -> inputs.get(i).as(Names.positional(i)))
                    .toArray(Column[]::new));
        });
        return List.of(functions.array_size(items), anyOrder ? functions.sort_array(encoded) : encoded);
    }
}
