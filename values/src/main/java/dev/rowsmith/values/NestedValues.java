package dev.rowsmith.values;

import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** A type whose values hold other values, and whose text is its literal. */
abstract class NestedValues extends ValueType {
    NestedValues(DataType frameType) {
        super(frameType);
    }

    @Override
    final Object parse(String text) {
        LiteralReader reader = new LiteralReader(text);
        Object value = readValue(reader);
        reader.expectEnd();
        return value;
    }

    @Override
    abstract Object readValue(LiteralReader reader);

    @Override
    final @Nullable Object plain(Object checked) {
        return null;
    }
}
