package dev.rowsmith.assertions;

import static dev.rowsmith.assertions.Failing.fails;
import static dev.rowsmith.factory.Frames.row;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowsmith.factory.Frames;
import dev.rowsmith.junit.Engine;
import dev.rowsmith.junit.SparkTest;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@SparkTest
class UserDefinedTypesTest {
    /** A value that Spark stores as an INT. */
    public record Cents(int amount) {}

    /** Its type. */
    public static class CentsType extends UserDefinedType<Cents> {
        @Override
        public DataType sqlType() {
            return DataTypes.IntegerType;
        }

        @Override
        public Object serialize(Cents value) {
            return value.amount();
        }

        @Override
        public Cents deserialize(Object stored) {
            return new Cents((Integer) stored);
        }

        @Override
        public Class<Cents> userClass() {
            return Cents.class;
        }
    }

    @ParameterizedTest
    @EnumSource
    void compareByEqualsWhereTheEngineCarriesThem(Where where, Engine engine) {
        Supplier<Dataset<Row>> made =
                () -> Frames.of(new StructType().add("price", new CentsType()), row(new Cents(1)));
        if (engine == Engine.CONNECT) {
            assertThatThrownBy(made::get).hasMessageContaining("UNSUPPORTED_DATATYPE");
            return;
        }
        Dataset<Row> prices = made.get();

        where.assertThatFrame(prices).hasCount(1).containsExactly(row(new Cents(1)));
        fails(() -> where.assertThatFrame(prices).containsExactly(row(new Cents(2))))
                .hasMessageContaining("Cents[amount=2] | Cents[amount=1]");
    }
}
