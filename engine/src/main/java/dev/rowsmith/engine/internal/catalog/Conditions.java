package dev.rowsmith.engine.internal.catalog;

import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.not;

import java.util.Arrays;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.sources.AlwaysFalse;
import org.apache.spark.sql.sources.AlwaysTrue;
import org.apache.spark.sql.sources.And;
import org.apache.spark.sql.sources.EqualNullSafe;
import org.apache.spark.sql.sources.EqualTo;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.sources.GreaterThan;
import org.apache.spark.sql.sources.GreaterThanOrEqual;
import org.apache.spark.sql.sources.In;
import org.apache.spark.sql.sources.IsNotNull;
import org.apache.spark.sql.sources.IsNull;
import org.apache.spark.sql.sources.LessThan;
import org.apache.spark.sql.sources.LessThanOrEqual;
import org.apache.spark.sql.sources.Not;
import org.apache.spark.sql.sources.Or;

/** Turns the filters that Spark hands to a table back into conditions. */
final class Conditions {
    private Conditions() {}

    static Column allOf(Filter... filters) {
        return Arrays.stream(filters).map(Conditions::of).reduce(lit(true), Column::and);
    }

    private static Column of(Filter filter) {
        if (filter instanceof EqualTo f) return expr(f.attribute()).equalTo(f.value());
        if (filter instanceof EqualNullSafe f) return expr(f.attribute()).eqNullSafe(f.value());
        if (filter instanceof GreaterThan f) return expr(f.attribute()).gt(f.value());
        if (filter instanceof GreaterThanOrEqual f) return expr(f.attribute()).geq(f.value());
        if (filter instanceof LessThan f) return expr(f.attribute()).lt(f.value());
        if (filter instanceof LessThanOrEqual f) return expr(f.attribute()).leq(f.value());
        if (filter instanceof In f) return expr(f.attribute()).isin(f.values());
        if (filter instanceof IsNull f) return expr(f.attribute()).isNull();
        if (filter instanceof IsNotNull f) return expr(f.attribute()).isNotNull();
        if (filter instanceof And f) return of(f.left()).and(of(f.right()));
        if (filter instanceof Or f) return of(f.left()).or(of(f.right()));
        if (filter instanceof Not f) return not(of(f.child()));
        if (filter instanceof AlwaysTrue) return lit(true);
        if (filter instanceof AlwaysFalse) return lit(false);
        throw new UnsupportedOperationException("A file table in a throwaway catalog cannot be overwritten where "
                + filter + ". Use comparisons, or seed it as a Delta table.");
    }
}
