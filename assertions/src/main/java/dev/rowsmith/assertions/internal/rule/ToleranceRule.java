package dev.rowsmith.assertions.internal.rule;

import dev.rowsmith.values.Numbers;
import dev.rowsmith.values.ValueType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.FloatType;

/**
 * A number or timestamp that may be off by a tolerance. The arithmetic is decimal, so 1.1 is within 0.1 of 1.0 and a
 * BIGINT keeps all its digits. NaN and the infinities match only themselves.
 */
public final class ToleranceRule extends Rule {
    private final ValueType type;
    private final Tolerance tolerance;
    private final double absolute;
    private final double relative;

    ToleranceRule(DataType type, Tolerance tolerance) {
        this.type = ValueType.of(type);
        this.tolerance = tolerance;
        this.absolute = tolerance.absolute().doubleValue();
        this.relative = tolerance.relative().doubleValue();
    }

    public Tolerance tolerance() {
        return tolerance;
    }

    /** A bound on the error of doing this rule's sums in doubles, as a share of the numbers involved. */
    public double roundingShare() {
        return dataType() instanceof FloatType ? 1e-6 : 1e-14;
    }

    /** Below this size, that share is no bound. */
    public double smallestSafe() {
        return dataType() instanceof FloatType ? Float.MIN_NORMAL : Double.MIN_NORMAL;
    }

    @Override
    public DataType dataType() {
        return type.frameType();
    }

    @Override
    public boolean isExact() {
        return false;
    }

    @Override
    Object keyOf(Object value, Side side) {
        return true;
    }

    @Override
    boolean near(Object actual, Object expected) {
        double found = position(actual);
        double wanted = position(expected);
        if (!Double.isFinite(found) || !Double.isFinite(wanted)) return Double.compare(found, wanted) == 0;
        double gap = Math.abs(found - wanted);
        if (gap > reach(wanted)) return false;
        return gap < bound(wanted) - slack(wanted) || nearInDecimals(exact(actual), exact(expected));
    }

    private boolean nearInDecimals(BigDecimal actual, BigDecimal expected) {
        BigDecimal bound = tolerance.absolute().max(tolerance.relative().multiply(expected.abs()));
        return actual.subtract(expected).abs().compareTo(bound) <= 0;
    }

    private double bound(double expected) {
        return Math.max(absolute, relative * Math.abs(expected));
    }

    private double slack(double expected) {
        return roundingShare() * (Math.abs(expected) + bound(expected)) + smallestSafe();
    }

    private double reach(double expected) {
        return Double.isFinite(expected) ? bound(expected) + slack(expected) : 0;
    }

    private static double position(Object value) {
        return (value instanceof Number number ? number : exact(value)).doubleValue() + 0.0;
    }

    private static BigDecimal exact(Object value) {
        Object point = value instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : value;
        if (!(point instanceof Instant instant)) return Numbers.decimal(value);
        return BigDecimal.valueOf(instant.getEpochSecond()).add(BigDecimal.valueOf(instant.getNano(), 9));
    }

    @Override
    String literal(Object value, Side side) {
        return type.print(value);
    }

    @Override
    List<Axis> axes() {
        return List.of(new Axis((value, side) -> value == null ? Double.NaN : position(value), this::reach));
    }
}
