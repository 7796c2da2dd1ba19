package dev.rowsmith.assertions.internal.spark;

import static org.apache.spark.sql.functions.lit;

import dev.rowsmith.assertions.internal.rule.ArrayRule;
import dev.rowsmith.assertions.internal.rule.ExactRule;
import dev.rowsmith.assertions.internal.rule.MapRule;
import dev.rowsmith.assertions.internal.rule.Rule;
import dev.rowsmith.assertions.internal.rule.Side;
import dev.rowsmith.assertions.internal.rule.StructRule;
import dev.rowsmith.assertions.internal.rule.StructRule.Member;
import dev.rowsmith.assertions.internal.rule.Tolerance;
import dev.rowsmith.assertions.internal.rule.ToleranceRule;
import dev.rowsmith.values.Addressable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampType;

/**
 * Spark's side of an inexact rule, for two rows whose exact parts are equal. It is true only where the rule surely
 * matches. Where it is false the client has the last word, so a verdict never depends on where rows were compared.
 */
public final class Closeness {
    /** A value in Spark and its type there. */
    public record Value(Column column, DataType type) {
        Value field(int index) {
            StructField field = ((StructType) type).fields()[index];
            return new Value(column.getField(field.name()), field.dataType());
        }
    }

    private Closeness() {}

    public static Column surelyMatch(Rule rule, Value actual, Value expected) {
        return functions.coalesce(match(rule, actual, expected), lit(false));
    }

    /** The same for two columns of one frame, whose exact parts may differ. */
    public static Column surelyMatch(Addressable source, Member columns) {
        StructRule rule = new StructRule(List.of(columns));
        Hashes actual = new Hashes(source, rule, Side.ACTUAL);
        Hashes expected = new Hashes(source, rule, Side.EXPECTED);
        Function<Side, Value> value =
                side -> new Value(source.column(columns.index(side)), source.type(columns.index(side)));
        return actual.exactPart(0)
                .equalTo(expected.exactPart(0))
                .and(actual.exactPart(1).equalTo(expected.exactPart(1)))
                .and(surelyMatch(columns.rule(), value.apply(Side.ACTUAL), value.apply(Side.EXPECTED)));
    }

    /** The values with a tolerance, by which sorting both sides lines up most matching rows. */
    public static List<Column> sortKeys(Rule rule, Value value, Side side) {
        if (rule instanceof ToleranceRule) return List.of(value.column());
        if (!(rule instanceof StructRule struct)) return List.of();
        return struct.members().stream()
                .flatMap(member -> sortKeys(member.rule(), value.field(member.index(side)), side).stream())
                .toList();
    }

    private static Column match(Rule rule, Value actual, Value expected) {
        if (Hashes.decide(rule)) return lit(true);
        if (rule instanceof ToleranceRule tolerant) return within(tolerant, actual.column(), expected.column());
        if (rule instanceof StructRule struct) {
            List<Column> fields = new ArrayList<>();
            for (Member member : struct.members()) {
                if (Hashes.decide(member.rule())) continue;
                fields.add(surelyMatch(
                        member.rule(), actual.field(member.actualIndex()), expected.field(member.expectedIndex())));
            }
            return Conditions.all(fields);
        }
        if (rule instanceof ArrayRule array && (!array.anyOrder() || array.element() instanceof ToleranceRule)) {
            UnaryOperator<Column> lineUp = items -> array.anyOrder() ? functions.sort_array(items) : items;
            DataType found = ((ArrayType) actual.type()).elementType();
            DataType wanted = ((ArrayType) expected.type()).elementType();
            Column each = functions.zip_with(
                    lineUp.apply(actual.column()),
                    lineUp.apply(expected.column()),
                    (one, other) -> surelyMatch(array.element(), new Value(one, found), new Value(other, wanted)));
            return noneFalse(actual, each);
        }
        if (rule instanceof MapRule map && map.keys() instanceof ExactRule) {
            DataType found = ((MapType) actual.type()).valueType();
            DataType wanted = ((MapType) expected.type()).valueType();
            Column each = functions.map_zip_with(
                    actual.column(),
                    expected.column(),
                    (key, one, other) -> surelyMatch(map.values(), new Value(one, found), new Value(other, wanted)));
            return noneFalse(actual, functions.map_values(each));
        }
        return Conditions.all(IntStream.range(0, Hashes.LANES)
                .mapToObj(lane -> Hashes.ofValue(lane, rule, actual.column(), actual.type(), Side.ACTUAL)
                        .equalTo(Hashes.ofValue(lane, rule, expected.column(), expected.type(), Side.EXPECTED)))
                .toList());
    }

    private static Column noneFalse(Value container, Column flags) {
        return container.column().isNull().or(functions.not(functions.array_contains(flags, false)));
    }

    private static Column within(ToleranceRule rule, Column actual, Column expected) {
        DataType type = rule.dataType();
        Column same = actual.eqNullSafe(expected);
        if (Tolerance.isTime(type))
            return same.or(withinExactly(
                    micros(actual, type),
                    micros(expected, type),
                    19,
                    0,
                    rule.tolerance().absolute().movePointRight(6)));
        Column close =
                same.or(withinDoubles(rule, actual.cast(DataTypes.DoubleType), expected.cast(DataTypes.DoubleType)));
        if (type instanceof DoubleType || type instanceof FloatType) return close;
        int precision = type instanceof DecimalType decimal ? decimal.precision() : 19;
        return close.or(withinExactly(
                actual,
                expected,
                precision,
                Tolerance.scale(type),
                rule.tolerance().absolute()));
    }

    private static Column micros(Column time, DataType type) {
        if (type instanceof TimestampType) return functions.unix_micros(time);
        Column sinceEpoch = time.minus(lit(LocalDateTime.of(1970, 1, 1, 0, 0)));
        return sinceEpoch.cast(DataTypes.createDecimalType(19, 6)).multiply(1_000_000);
    }

    /** Leaves the rounding band around the bound to the client. A gap that is NaN or infinite is never within. */
    private static Column withinDoubles(ToleranceRule rule, Column actual, Column expected) {
        Column gap = functions.abs(actual.minus(expected));
        Column size = functions.abs(expected);
        Column bound = functions.greatest(
                lit(rule.tolerance().absolute().doubleValue()),
                size.multiply(rule.tolerance().relative().doubleValue()));
        Column slack = size.plus(bound).multiply(rule.roundingShare()).plus(rule.smallestSafe());
        return gap.lt(Double.MAX_VALUE).and(slack.lt(Double.MAX_VALUE)).and(gap.lt(bound.minus(slack)));
    }

    /** Spark subtracts decimals without rounding unless they have all 38 digits and over 6 of them are places. */
    private static Column withinExactly(Column actual, Column expected, int precision, int scale, BigDecimal bound) {
        DecimalType type = DataTypes.createDecimalType(precision, scale);
        BigDecimal steps = bound.setScale(scale, RoundingMode.FLOOR);
        if ((precision == DecimalType.MAX_PRECISION() && scale > 6) || steps.precision() > precision) return lit(false);
        return functions
                .abs(functions.try_subtract(actual.cast(type), expected.cast(type)))
                .leq(lit(steps).cast(type));
    }
}
