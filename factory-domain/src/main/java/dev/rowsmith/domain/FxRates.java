package dev.rowsmith.domain;

import dev.rowsmith.factory.Factory;
import dev.rowsmith.factory.RowSpec;
import dev.rowsmith.factory.TypedSpec;
import dev.rowsmith.factory.Values;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Daily exchange rates: what one unit of a currency is worth in the reporting currency. The first is USD on 2024-01-15.
 */
public final class FxRates {
    /** The table's definition, for bulk data, related rows and variants. */
    public static final Factory FACTORY = Factory.of("""
            currency STRING NOT NULL,
            rate_date DATE NOT NULL,
            rate DECIMAL(18,6)""")
            .named("fx_rates")
            .withKey("currency", "rate_date")
            .withDefault(
                    "currency",
                    Values.cycle(
                            "USD", "EUR", "GBP", "JPY", "CHF", "CAD", "AUD", "NZD", "SEK", "NOK", "DKK", "PLN", "CZK",
                            "HUF", "CNY", "HKD", "SGD", "INR", "BRL", "MXN"))
            .withDefault("rate_date", Values.sequence("2024-01-15"))
            .withDefault("rate", Values.between("0.5", "2"));

    /** The schema of every frame made here. */
    public static final StructType SCHEMA = FACTORY.schema();

    private FxRates() {}

    /** The rows of each spec on the active session; one default row if there is no spec. */
    public static Dataset<Row> rows(Spec... specs) {
        return FACTORY.rows(specs);
    }

    /** The same on the given session. */
    public static Dataset<Row> rows(SparkSession spark, Spec... specs) {
        return FACTORY.rows(spark, specs);
    }

    /** No rows, on the active session. */
    public static Dataset<Row> empty() {
        return FACTORY.empty();
    }

    /** The same on the given session. */
    public static Dataset<Row> empty(SparkSession spark) {
        return FACTORY.empty(spark);
    }

    /** A rate that sets nothing. */
    public static Spec defaults() {
        return new Spec(RowSpec.defaults());
    }

    /** A rate with this {@code currency}. */
    public static Spec currency(String value) {
        return defaults().currency(value);
    }

    /** A rate with this {@code rate_date}. */
    public static Spec rateDate(LocalDate value) {
        return defaults().rateDate(value);
    }

    /** A rate with this {@code rate}. */
    public static Spec rate(@Nullable BigDecimal value) {
        return defaults().rate(value);
    }

    /** A rate with this {@code rate}, given as text. */
    public static Spec rate(String value) {
        return defaults().rate(value);
    }

    /** The fields that a test sets in a rate. */
    public static final class Spec extends TypedSpec<Spec> {
        private Spec(RowSpec values) {
            super(values, Spec::new);
        }

        /** Sets {@code currency}. */
        public Spec currency(String value) {
            return and("currency", value);
        }

        /** Sets {@code rate_date}. */
        public Spec rateDate(LocalDate value) {
            return and("rate_date", value);
        }

        /** Sets {@code rate}. */
        public Spec rate(@Nullable BigDecimal value) {
            return and("rate", value);
        }

        /** Sets {@code rate}, given as text. */
        public Spec rate(String value) {
            return and("rate", value);
        }
    }
}
