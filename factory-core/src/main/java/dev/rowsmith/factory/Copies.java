package dev.rowsmith.factory;

import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** Copies of the mutable containers in a value, so that a spec cannot change after it is made. */
final class Copies {
    private Copies() {}

    static @Nullable Object of(@Nullable Object value) {
        if (value instanceof byte[] bytes) {
            return bytes.clone();
        }
        if (value instanceof Collection<?> elements) {
            return ofAll(elements.toArray());
        }
        if (value instanceof scala.collection.Map<?, ?> map) {
            return of(CollectionConverters.asJava(map));
        }
        if (value instanceof scala.collection.Iterable<?> elements) {
            return of(CollectionConverters.asJavaCollection(elements));
        }
        if (value instanceof Object[] elements) {
            return ofAll(elements);
        }
        if (value instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> copy = new LinkedHashMap<>();
            map.forEach((key, entry) -> copy.put(of(key), of(entry)));
            return copy;
        }
        return value instanceof StringBuilder text ? text.toString() : value;
    }

    static List<@Nullable Object> ofAll(@Nullable Object[] values) {
        return Arrays.stream(values).map(Copies::of).toList();
    }
}
