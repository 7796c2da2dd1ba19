package dev.rowsmith.factory.internal.source;

import static org.apache.spark.sql.functions.greatest;
import static org.apache.spark.sql.functions.least;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.rint;
import static org.apache.spark.sql.functions.when;

import java.util.Arrays;
import java.util.function.LongToDoubleFunction;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;

/**
 * Non-uniform random numbers by inverse transform sampling, which needs no loop and no state, so that a Spark
 * expression can compute them.
 */
public final class Distributions {
    private static final long STEPS = 1L << 53;

    /**
     * The first ranks get their exact probability. For later ones, the integral that approximates Zipf's law is within
     * 0.1%.
     */
    private static final int EXACT_RANKS = 8;

    /** Draws are rounded to multiples of 1 / GRID, because Spark's cosine may differ from Java's in the last bit. */
    private static final double GRID = 0x1p30;

    private Distributions() {}

    /** Picks number n with a chance proportional to {@code weights[n]}. */
    static Index weighted(long salt, double[] weights) {
        return weighted(salt, weights, Index.constant(weights.length - 1L));
    }

    /** Picks number n below {@code size} with a chance proportional to {@code 1 / (n + 1)^exponent}. */
    public static Index zipf(long salt, long size, double exponent) {
        int exact = (int) Math.min(size, EXACT_RANKS);
        double[] weights = new double[size > exact ? exact + 1 : exact];
        Arrays.setAll(weights, rank -> StrictMath.pow(rank + 1, -exponent));
        if (size == exact) {
            return weighted(salt, weights);
        }
        // The integral of x^-s divides by 1 - s, so s = 1 is moved by an amount too small to observe.
        double power = Math.abs(1 - exponent) < 1e-6 ? 1e-6 : 1 - exponent;
        double start = StrictMath.pow(exact + 0.5, power);
        double span = StrictMath.pow(size + 0.5, power) - start;
        weights[exact] = span / power;
        Fraction u = new Fraction(Index.salt(salt, "tail"));
        Index tail = rounded(
                p -> StrictMath.pow(u.at(p) * span + start, 1 / power),
                p -> functions.pow(u.at(p).multiply(span).plus(start), 1 / power),
                exact + 1L,
                size);
        return weighted(salt, weights, tail.plus(-1));
    }

    /** Normally distributed marks, by the Box-Muller transform, clamped to the range. */
    static Index normal(Range range, double mean, double deviation) {
        Fraction u = new Fraction(range.slot().salt());
        Fraction v = new Fraction(Index.salt(range.slot().salt(), "angle"));
        double spacing = range.quantizer().spacing().doubleValue();
        double scale = deviation / spacing / GRID;
        return rounded(
                p -> Math.rint(Math.sqrt(StrictMath.log(u.at(p)) * -2) * StrictMath.cos(v.at(p) * (2 * Math.PI)) * GRID)
                                * scale
                        + mean / spacing,
                p -> rint(functions
                                .sqrt(functions.log(u.at(p)).multiply(-2.0))
                                .multiply(functions.cos(v.at(p).multiply(2 * Math.PI)))
                                .multiply(GRID))
                        .multiply(scale)
                        .plus(mean / spacing),
                range.low(),
                range.high());
    }

    /** Exponentially distributed marks, clamped to the range. */
    static Index exponential(Range range, double mean) {
        Fraction u = new Fraction(range.slot().salt());
        double scale = -mean / range.quantizer().spacing().doubleValue();
        return rounded(
                p -> StrictMath.log(u.at(p)) * scale,
                p -> functions.log(u.at(p)).multiply(scale),
                range.low(),
                range.high());
    }

    private static Index weighted(long salt, double[] weights, Index last) {
        double total = Arrays.stream(weights).sum();
        long[] ends = new long[weights.length - 1];
        double sum = 0;
        for (int i = 0; i < ends.length; i++) {
            sum += weights[i];
            ends[i] = (long) (sum / total * STEPS);
        }
        Index dice = Index.uniform(salt, STEPS);
        return new Index(
                p -> {
                    long roll = dice.at(p);
                    int picked = 0;
                    while (picked < ends.length && roll >= ends[picked]) {
                        picked++;
                    }
                    return picked < ends.length ? picked : last.at(p);
                },
                p -> {
                    Column roll = dice.at(p);
                    Column picked = when(lit(false), 0L);
                    for (int i = 0; i < ends.length; i++) {
                        picked = picked.when(roll.lt(ends[i]), (long) i);
                    }
                    return picked.otherwise(last.at(p));
                });
    }

    /** Clamps as a double first, since Spark refuses to cast one that overflows a long. */
    private static Index rounded(LongToDoubleFunction inJava, UnaryOperator<Column> inSpark, long low, long high) {
        double limit = Math.nextDown(0x1p63);
        return new Index(
                p -> Math.max(low, Math.min(high, (long)
                        Math.max(-limit, Math.min(limit, Math.rint(inJava.applyAsDouble(p)))))),
                p -> {
                    Column whole = greatest(lit(-limit), least(lit(limit), rint(inSpark.apply(p))));
                    return greatest(lit(low), least(lit(high), whole.cast(DataTypes.LongType)));
                });
    }

    /** Uniform in (0, 1], so that its logarithm is finite. */
    private record Fraction(Index steps) {
        Fraction(long salt) {
            this(Index.uniform(salt, STEPS).plus(1));
        }

        double at(long position) {
            return steps.at(position) / (double) STEPS;
        }

        Column at(Column position) {
            return steps.at(position).divide((double) STEPS);
        }
    }
}
