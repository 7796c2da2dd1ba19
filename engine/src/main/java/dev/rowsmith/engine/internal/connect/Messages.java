package dev.rowsmith.engine.internal.connect;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.connect.proto.Plan;

/** Reads any protobuf message. By reflection, since the server's and the client's jar shade protobuf differently. */
final class Messages {
    private Messages() {}

    static boolean isMessage(Object value) {
        return value.getClass().getPackageName().equals(Plan.class.getPackageName());
    }

    static byte[] bytes(Object message) {
        return (byte[]) Wiretap.get(message, "toByteArray");
    }

    /** The values of each field that is set, by the field's full name. */
    static Map<String, List<?>> fields(Object message) {
        Map<String, List<?>> fields = new LinkedHashMap<>();
        ((Map<?, ?>) Wiretap.get(message, "getAllFields"))
                .forEach((field, value) ->
                        fields.put(field.toString(), value instanceof List<?> values ? values : List.of(value)));
        return fields;
    }
}
