package dev.rowsmith.factory;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Related frames by table name, in which every foreign key finds its row. */
public final class Tables {
    private final Map<String, Dataset<Row>> frames;

    Tables(Map<String, Dataset<Row>> frames) {
        this.frames = Collections.unmodifiableMap(frames);
    }

    /** The frame of the named table. */
    public Dataset<Row> get(String name) {
        Dataset<Row> frame = frames.get(name);
        if (frame == null) {
            throw new IllegalArgumentException(
                    "There is no table " + name + ". The tables are " + String.join(", ", frames.keySet()) + ".");
        }
        return frame;
    }

    /** The frame of a factory's table, with the type of that factory's rows. */
    public <T> Dataset<T> get(AnyFactory<?, T> factory) {
        return factory.typed(get(factory.definition().name()));
    }

    /** Every table, parents before their children. */
    public Map<String, Dataset<Row>> all() {
        return frames;
    }

    /** Just the named tables. */
    public Map<String, Dataset<Row>> only(String... names) {
        Map<String, Dataset<Row>> some = new LinkedHashMap<>();
        Arrays.stream(names).forEach(name -> some.put(name, get(name)));
        return Collections.unmodifiableMap(some);
    }
}
