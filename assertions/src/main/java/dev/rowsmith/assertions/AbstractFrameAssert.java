package dev.rowsmith.assertions;

import dev.rowsmith.assertions.internal.check.ChainOptions;
import dev.rowsmith.assertions.internal.rule.Options;
import dev.rowsmith.assertions.internal.rule.Options.Flag;
import dev.rowsmith.assertions.internal.rule.Options.Mark;
import dev.rowsmith.assertions.internal.spark.ClientLimits;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Comparator;
import java.util.function.BiPredicate;
import org.apache.spark.sql.Dataset;
import org.assertj.core.annotation.CheckReturnValue;
import org.jspecify.annotations.Nullable;

/**
 * The options of {@link FrameAssert}. Each holds for the checks that follow it in the chain. A check that it could
 * affect either follows it or, unless an earlier check has used it, refuses it.
 *
 * <p>A column is given by its name or by a path such as {@code items.price}, which passes through arrays and map
 * values. A path that names no column, or one that its option cannot affect, is an {@code IllegalArgumentException}.
 *
 * @param <SELF> the assertion
 * @param <FRAME> the frame; AssertJ's soft proxies read it from the superclass's second type argument
 */
@CheckReturnValue
public abstract class AbstractFrameAssert<SELF extends AbstractFrameAssert<SELF, FRAME>, FRAME extends Dataset<?>>
        extends StrictAssert<SELF, FRAME> {
    final ChainOptions options = new ChainOptions();
    Subject subject;

    AbstractFrameAssert(@Nullable FRAME frame) {
        super(frame, FrameAssert.class);
        this.subject = new Subject(() -> frame);
    }

    /** {@return this chain, pairing columns and struct fields by name in any order} */
    public SELF ignoringColumnOrder() {
        return setting(Flag.ANY_COLUMN_ORDER);
    }

    /** {@return this chain, pairing columns and struct fields by position whatever their names} */
    public SELF ignoringColumnNames() {
        return setting(Flag.ANY_NAMES);
    }

    /** {@return this chain, comparing the names of columns and struct fields in any letter case} */
    public SELF ignoringColumnNameCase() {
        return setting(Flag.ANY_NAME_CASE);
    }

    /** {@return this chain, reading each value of an expected frame, from its text, as the actual column's type} */
    public SELF ignoringColumnTypes() {
        return setting(Flag.ANY_TYPES);
    }

    /** {@return this chain, requiring the same nullability at every depth} */
    public SELF checkingNullability() {
        return setting(Flag.STRICT_NULLABILITY);
    }

    /** {@return this chain, requiring the same metadata and comments at every depth} */
    public SELF checkingMetadata() {
        return setting(Flag.STRICT_METADATA);
    }

    /**
     * Leaves columns out. One side may lack them. They are still computed, so one that throws fails the check.
     *
     * @param columns names or paths; not all of them
     * @return this chain
     */
    public SELF ignoringColumns(String... columns) {
        options.given().addNamed("ignoringColumns", Mark.IGNORED, columns);
        return myself;
    }

    /**
     * Leaves out all other columns.
     *
     * @param columns names or paths
     * @return this chain
     */
    public SELF comparingOnlyColumns(String... columns) {
        options.given().addNamed("comparingOnlyColumns", Mark.SELECTED, columns);
        return myself;
    }

    /**
     * Pairs rows by key, so that a failure shows the cells that changed. Keys are compared exactly, whatever the
     * tolerance, and a null key matches a null key.
     *
     * @param columns top-level columns
     * @return this chain
     */
    public SELF matchingRowsBy(String... columns) {
        options.given().addNamed("matchingRowsBy", Mark.KEY, columns);
        return myself;
    }

    /**
     * Compares arrays as multisets.
     *
     * @param columns names or paths; none for all arrays
     * @return this chain
     */
    public SELF ignoringArrayOrder(String... columns) {
        options.given().add("ignoringArrayOrder", Mark.ANY_ARRAY_ORDER, columns);
        return myself;
    }

    /**
     * Lets numbers be off by an amount, bounds included: 10.01 passes for 10.00 at 0.01, and 10.02 fails.
     *
     * @param tolerance zero or more
     * @param columns names or paths, which win over a tolerance for all; none for all numbers
     * @return this chain
     */
    public SELF withTolerance(double tolerance, String... columns) {
        options.given().add("withTolerance", new Options.Absolute(amount(tolerance)), columns);
        return myself;
    }

    /**
     * Lets numbers be off by a share of the expected one: 101 passes for 100 at 0.01. With an absolute tolerance too,
     * either is enough.
     *
     * @param share zero or more
     * @param columns names or paths; none for all numbers
     * @return this chain
     */
    public SELF withRelativeTolerance(double share, String... columns) {
        options.given().add("withRelativeTolerance", new Options.Relative(amount(share)), columns);
        return myself;
    }

    /**
     * Lets timestamps, with or without a zone, and times of day be off by a duration. Times do not wrap at midnight.
     *
     * @param tolerance zero or more
     * @param columns names or paths; none for all timestamps
     * @return this chain
     */
    public SELF withTimestampTolerance(Duration tolerance, String... columns) {
        if (tolerance.isNegative()) throw new IllegalArgumentException("A tolerance cannot be negative: " + tolerance);
        options.given()
                .add("withTimestampTolerance", new Options.Time(BigDecimal.valueOf(tolerance.toNanos(), 9)), columns);
        return myself;
    }

    /**
     * Lets a comparator say which values match. It runs on the client and never sees a null.
     *
     * @param comparator returns zero for an actual and an expected value that match
     * @param type the class of the values, such as {@code String}, {@code BigDecimal}, {@code Instant} or {@code Row}
     * @param columns names or paths; none for every value of that class, at any depth
     * @param <T> the class of the values
     * @return this chain
     */
    public <T> SELF usingValueComparator(Comparator<? super T> comparator, Class<T> type, String... columns) {
        BiPredicate<Object, Object> matches =
                (found, wanted) -> comparator.compare(type.cast(found), type.cast(wanted)) == 0;
        options.given().add("usingValueComparator", new Options.Custom(type, matches), columns);
        return myself;
    }

    /** {@return this chain, without the comparators that {@link #usingValueComparator} gave it} */
    @Override
    public SELF usingDefaultComparator() {
        options.given().removeComparators();
        return super.usingDefaultComparator();
    }

    /**
     * Sets how much of a frame may come to the client. The default is 20,000 rows and 32 MiB.
     *
     * @param rows for up to 50 columns; fewer in proportion for more
     * @param bytes of strings, binaries and nested values
     * @return this chain
     */
    public SELF withClientLimit(int rows, long bytes) {
        subject.limit(limits -> new ClientLimits(rows, bytes, limits.probe()));
        return myself;
    }

    /** {@return this chain, going straight to Spark, which spares a frame known to be large its first, bounded read} */
    public SELF comparingInSpark() {
        subject.limit(limits -> new ClientLimits(limits.rows(), limits.bytes(), false));
        return myself;
    }

    private SELF setting(Flag flag) {
        options.given().set(flag);
        return myself;
    }

    private static BigDecimal amount(double tolerance) {
        if (!Double.isFinite(tolerance) || tolerance < 0) {
            throw new IllegalArgumentException("A tolerance must be a finite number, zero or more: " + tolerance);
        }
        return BigDecimal.valueOf(tolerance);
    }
}
