package dev.rowsmith.factory;

import dev.rowsmith.factory.internal.fixture.FixtureReader;
import dev.rowsmith.factory.internal.fixture.FixtureRows;
import dev.rowsmith.factory.internal.fixture.ReadOptions;
import dev.rowsmith.factory.internal.fixture.Source;
import dev.rowsmith.values.RowType;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where {@link Frames#read(String, Fixture)} finds its rows, and what the text alone does not settle. Immutable.
 *
 * <pre>{@code
 * Frames.read("id INT, born DATE", Fixture.resource("people.csv").withDayFirst());
 * }</pre>
 */
public final class Fixture {
    private final Function<Charset, Source> source;
    private final ReadOptions options;

    private Fixture(Function<Charset, Source> source, ReadOptions options) {
        this.source = source;
        this.options = options;
    }

    /** A CSV, JSON or table text file on this machine. */
    public static Fixture file(Path file) {
        Objects.requireNonNull(file, "file");
        return new Fixture(charset -> Source.file(file, charset), ReadOptions.DEFAULT);
    }

    /** A file on the classpath, named from its root: {@code "fixtures/people.csv"}. */
    public static Fixture resource(String name) {
        Objects.requireNonNull(name, "name");
        return new Fixture(charset -> Source.resource(name, charset), ReadOptions.DEFAULT);
    }

    /** Table text, CSV or JSON in the test itself. */
    public static Fixture text(String text) {
        Objects.requireNonNull(text, "text");
        return new Fixture(charset -> Source.inline(text), ReadOptions.DEFAULT);
    }

    /** Names the file's encoding, which is UTF-8 otherwise. */
    public Fixture withCharset(Charset charset) {
        return new Fixture(source, options.withCharset(charset));
    }

    /** Reads cells with this text as null, quoted or not. Other empty cells of a string column are empty strings. */
    public Fixture withNullText(String text) {
        return new Fixture(source, options.withNullText(text));
    }

    /** Reads {@code 1,234} as 1234. */
    public Fixture withDecimalPoint() {
        return new Fixture(source, options.withDecimalMark('.'));
    }

    /** Reads {@code 1,234} as 1.234, and {@code 1.234} as 1234. */
    public Fixture withDecimalComma() {
        return new Fixture(source, options.withDecimalMark(','));
    }

    /** Reads {@code 01/02/2024} as 1 February. */
    public Fixture withDayFirst() {
        return new Fixture(source, options.withDayFirst(true));
    }

    /** Reads {@code 01/02/2024} as 2 January. */
    public Fixture withMonthFirst() {
        return new Fixture(source, options.withDayFirst(false));
    }

    /** Names the zone of timestamps that have no offset, which is UTC otherwise. */
    public Fixture withZone(ZoneId zone) {
        return new Fixture(source, options.withZone(zone));
    }

    /** Skips unknown columns even where they might be misspellings of columns that the fixture leaves out. */
    public Fixture ignoringExtraColumns() {
        return new Fixture(source, options.ignoringExtraColumns());
    }

    FixtureReader reader(RowType type) {
        return new FixtureReader(source.apply(options.charset()), type, options);
    }

    List<RowSpec> specs(Factory factory) {
        RowType type = RowType.of(factory.declaredSchema());
        List<RowSpec> specs = new ArrayList<>();
        for (FixtureRows.Entry entry : reader(type).partialRows().entries()) {
            Map<String, @Nullable Object> values = new LinkedHashMap<>();
            entry.given().stream()
                    .forEach(column ->
                            values.put(type.name(column), entry.values().get(column)));
            specs.add(RowSpec.of(values).describedAs(entry.where()));
        }
        return specs;
    }
}
