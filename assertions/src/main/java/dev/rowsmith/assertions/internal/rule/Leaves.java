package dev.rowsmith.assertions.internal.rule;

import dev.rowsmith.assertions.internal.rule.Options.Absolute;
import dev.rowsmith.assertions.internal.rule.Options.Custom;
import dev.rowsmith.assertions.internal.rule.Options.Effect;
import dev.rowsmith.assertions.internal.rule.Options.Mark;
import dev.rowsmith.assertions.internal.rule.Options.Relative;
import dev.rowsmith.assertions.internal.rule.Options.Setting;
import dev.rowsmith.assertions.internal.rule.Options.Time;
import dev.rowsmith.values.ValueType;
import java.math.BigDecimal;
import java.util.Optional;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NumericType;

/** Applies tolerances and comparators to the values they fit. Key columns take neither. */
final class Leaves {
    private Leaves() {}

    static Rule rule(DataType type, Scope scope) {
        BigDecimal absolute = BigDecimal.ZERO;
        BigDecimal relative = BigDecimal.ZERO;
        if (scope.has(Mark.KEY)) return new ExactRule(type);
        if (type instanceof NumericType) {
            Scope own = scope.withoutGeneral();
            Scope source = own.mentions(Absolute.class) || own.mentions(Relative.class) ? own : scope;
            absolute = source.use(Absolute.class, any -> true)
                    .map(Absolute::amount)
                    .orElse(absolute);
            relative =
                    source.use(Relative.class, any -> true).map(Relative::share).orElse(relative);
        } else if (Tolerance.isTime(type)) {
            absolute = scope.use(Time.class, any -> true).map(Time::seconds).orElse(absolute);
        }
        Tolerance tolerance = new Tolerance(absolute, relative);
        return tolerance.separates(type) ? new ExactRule(type) : new ToleranceRule(type, tolerance);
    }

    static Rule withComparator(String path, Rule shape, Scope scope) {
        if (scope.has(Mark.KEY) || !scope.mentions(Custom.class)) return shape;
        Class<?> javaClass = ValueType.of(shape.dataType()).javaClass();
        Optional<Custom> named = scope.useNamed(Custom.class);
        if (named.isPresent() && !named.get().type().isAssignableFrom(javaClass)) {
            throw new IllegalArgumentException("The values of " + path + " are of " + javaClass.getName()
                    + ", but its comparator takes " + named.get().type().getName());
        }
        Optional<Custom> general =
                scope.useGeneral(Custom.class, custom -> custom.type().isAssignableFrom(javaClass));
        return named.or(() -> general)
                .<Rule>map(custom -> new LooseRule(shape, custom.matches()))
                .orElse(shape);
    }

    /** A setting that was never used is a mistake if it names a column or a class. */
    static void requireNoNeedOf(Setting unused) {
        Effect effect = unused.effect();
        String path = unused.path();
        if (path == null) {
            if (!(effect instanceof Custom custom)) return;
            throw new IllegalArgumentException(unused.name() + ": no compared column holds "
                    + custom.type().getName());
        }
        if (effect == Mark.IGNORED || effect == Mark.SELECTED || effect == Mark.PARTLY_SET) return;
        String problem = "is ignored or a key";
        if (effect == Mark.KEY) problem = "is not compared, so it cannot pair rows";
        else if (effect == Mark.ANY_ARRAY_ORDER) problem = "holds no array, or is ignored";
        else if (effect instanceof Time) problem = "holds no timestamp, or " + problem;
        else if (!(effect instanceof Custom)) problem = "holds no number, or " + problem;
        throw new IllegalArgumentException(unused.name() + ": " + path + " " + problem);
    }
}
