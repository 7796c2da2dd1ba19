package dev.rowsmith.engine.internal.profile;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.YearMonthIntervalType;
import org.jspecify.annotations.Nullable;

/** The types and the given rows that an allowed plan may have. */
final class AllowedValues {
    private AllowedValues() {}

    /**
     * Whether equal values of the type are identical, so that it cannot matter which of them stands for a group. That
     * rules out collations. Spark makes it true of the two floating-point zeros by normalising keys.
     */
    static boolean hasPlainType(DataType type) {
        if (type instanceof StructType struct) {
            return Arrays.stream(struct.fields()).allMatch(field -> hasPlainType(field.dataType()));
        }
        if (type instanceof ArrayType array) {
            return hasPlainType(array.elementType());
        }
        if (type instanceof MapType map) {
            return hasPlainType(map.keyType()) && hasPlainType(map.valueType());
        }
        return type.equals(DataTypes.StringType)
                || type instanceof NumericType
                || type instanceof BooleanType
                || type instanceof BinaryType
                || type instanceof DateType
                || type instanceof TimestampType
                || type instanceof TimestampNTZType
                || type instanceof DayTimeIntervalType
                || type instanceof YearMonthIntervalType
                || type instanceof NullType;
    }

    /** Classic lets a null into a NOT NULL column. Generated code then reads a zero, and interpreted code the null. */
    static boolean fitSchema(LocalRelation relation) {
        StructType schema = relation.schema();
        return asJava(relation.data()).stream().allMatch(row -> fits(row, schema, false));
    }

    private static boolean fits(@Nullable Object value, DataType type, boolean nullable) {
        if (value == null) {
            return nullable;
        }
        if (type instanceof StructType struct && value instanceof InternalRow row) {
            return row.numFields() == struct.size()
                    && IntStream.range(0, struct.size()).allMatch(i -> {
                        StructField field = struct.fields()[i];
                        Object item = row.isNullAt(i) ? null : row.get(i, field.dataType());
                        return fits(item, field.dataType(), field.nullable());
                    });
        }
        if (type instanceof ArrayType array && value instanceof ArrayData items) {
            return allFit(items, array.elementType(), array.containsNull());
        }
        if (type instanceof MapType map && value instanceof MapData entries) {
            return allFit(entries.keyArray(), map.keyType(), false)
                    && allFit(entries.valueArray(), map.valueType(), map.valueContainsNull());
        }
        return true;
    }

    private static boolean allFit(ArrayData items, DataType type, boolean nullable) {
        return IntStream.range(0, items.numElements())
                .allMatch(i -> fits(items.isNullAt(i) ? null : items.get(i, type), type, nullable));
    }
}
