package dev.rowsmith.assertions.internal.rule;

import dev.rowsmith.values.ValueType;
import java.util.Objects;
import org.apache.spark.sql.types.DataType;

/** A single value that must mean the same on both sides. */
public final class ExactRule extends Rule {
    private final ValueType type;

    public ExactRule(DataType type) {
        this.type = ValueType.of(type);
    }

    @Override
    public DataType dataType() {
        return type.frameType();
    }

    @Override
    public boolean isExact() {
        return true;
    }

    @Override
    Object keyOf(Object value, Side side) {
        return Objects.requireNonNull(type.key(value));
    }

    @Override
    String literal(Object value, Side side) {
        return type.print(value);
    }
}
