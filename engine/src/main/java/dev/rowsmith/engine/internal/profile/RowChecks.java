package dev.rowsmith.engine.internal.profile;

import java.io.Serializable;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BindReferences;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InterpretedOrdering;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.types.Decimal;
import scala.collection.immutable.Seq;

/** What must hold of an operator's rows for its result to be the same however Spark runs it. */
final class RowChecks {
    /** Integers below this are exact in a double, and far from overflowing a long. */
    private static final double EXACT_INTEGERS = 0x1p53;

    /** A double counts as exact if it has at most ten binary places, as 2.5 and 0.125 have and 0.1 has not. */
    private static final double BINARY_PLACES = 0x1p10;

    /** The sum of a decimal column has ten more digits than the column, but no more than 38. */
    private static final BigInteger LARGEST_DECIMAL_SUM = BigInteger.TEN.pow(37);

    /** A check of all the rows of one input. To throw is to fail. */
    interface Check extends Serializable {
        boolean holds(List<InternalRow> rows);
    }

    private RowChecks() {}

    /**
     * Generated code may compute a subexpression before the condition that guards it, and other plans may see rows that
     * this one skips. If the expression has a value for every row, no plan can fail on it.
     */
    static Check neverThrows(Expression expression, Seq<Attribute> columns) {
        Expression bound = bind(expression, columns);
        return rows -> {
            rows.forEach(bound::eval);
            return true;
        };
    }

    /** In whatever order the values are added, no partial sum is rounded or overflows. */
    static Check sumsExactly(Expression addend, Seq<Attribute> columns) {
        Expression bound = bind(addend, columns);
        return rows -> {
            BigInteger decimals = BigInteger.ZERO;
            double others = 0;
            for (InternalRow row : rows) {
                Object value = bound.eval(row);
                if (value instanceof Decimal decimal) {
                    decimals = decimals.add(
                            decimal.toJavaBigDecimal().unscaledValue().abs());
                } else if (value instanceof Number number) {
                    boolean fractional = value instanceof Double || value instanceof Float;
                    double units = Math.abs(number.doubleValue()) * (fractional ? BINARY_PLACES : 1);
                    if (units != Math.rint(units)) {
                        return false;
                    }
                    others += units;
                }
            }
            return others < EXACT_INTEGERS && decimals.compareTo(LARGEST_DECIMAL_SUM) < 0;
        };
    }

    /** Spark holds 0.0 and -0.0 equal, so {@code min} and {@code max} return the one that came first. */
    static Check hasNoNegativeZero(Expression expression, Seq<Attribute> columns) {
        Expression bound = bind(expression, columns);
        return rows -> rows.stream()
                .noneMatch(row ->
                        bound.eval(row) instanceof Number number && Double.compare(number.doubleValue(), -0.0) == 0);
    }

    /** Sorted rows have only one order if those with equal keys are equal altogether. */
    static Check hasNoTies(Seq<SortOrder> keys, Seq<Attribute> columns) {
        return rows -> {
            InterpretedOrdering order = new InterpretedOrdering(keys, columns);
            return IntStream.range(1, rows.size())
                    .allMatch(i -> order.compare(rows.get(i - 1), rows.get(i)) != 0
                            || rows.get(i - 1).equals(rows.get(i)));
        };
    }

    private static Expression bind(Expression expression, Seq<Attribute> columns) {
        return BindReferences.bindReference(
                expression, org.apache.spark.sql.catalyst.expressions.package$.MODULE$.AttributeSeq(columns), false);
    }
}
