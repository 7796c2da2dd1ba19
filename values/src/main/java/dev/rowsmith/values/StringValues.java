package dev.rowsmith.values;

import java.util.UUID;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.VarcharType;
import org.jspecify.annotations.Nullable;

/** STRING, CHAR(n) and VARCHAR(n), under any collation. A collation never changes what two values mean here. */
final class StringValues extends ValueType {
    private final int maxLength;
    private final boolean padded;

    StringValues(StringType type) {
        super(withoutLength(type));
        this.padded = type instanceof CharType;
        if (type instanceof CharType fixed) this.maxLength = fixed.length();
        else this.maxLength = type instanceof VarcharType bounded ? bounded.length() : Integer.MAX_VALUE;
    }

    private static DataType withoutLength(StringType type) {
        if (!(type instanceof CharType || type instanceof VarcharType)) return type;
        return type.isUTF8BinaryCollation()
                ? DataTypes.StringType
                : org.apache.spark.sql.types.StringType$.MODULE$.apply(type.collationId());
    }

    @Override
    Object convert(Object value) {
        if (value instanceof Enum<?> constant) return parse(constant.name());
        if (value instanceof Character || value instanceof UUID) return parse(value.toString());
        throw expected("text, an enum constant or a UUID");
    }

    @Override
    Object parse(String text) {
        int length = requireWellFormed(text);
        if (length > maxLength) throw new BadValueException("it has " + length + " characters");
        // A table pads CHAR(n), and code under test must meet what it will meet there.
        return padded ? text + " ".repeat(maxLength - length) : text;
    }

    /** Counts the code points. Spark would store half of a surrogate pair as a question mark. */
    static int requireWellFormed(String text) {
        int length = 0;
        for (int at = 0; at < text.length(); length++) {
            int point = text.codePointAt(at);
            if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
                throw new BadValueException("it holds half of a surrogate pair, which UTF-8 cannot store");
            }
            at += Character.charCount(point);
        }
        return length;
    }

    /** Bytes that are not UTF-8 all decode to the replacement character. */
    @Override
    public boolean mayBeDamaged(@Nullable Object checked) {
        return checked instanceof String text && text.indexOf(0xFFFD) >= 0;
    }

    @Override
    String literal(Object checked) {
        return Quoting.quote((String) checked);
    }

    @Override
    public String text(Object checked) {
        return (String) checked;
    }
}
