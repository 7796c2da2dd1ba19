package dev.rowsmith.assertions.internal.rule;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The comparison options that a chain has been given so far. */
public final class Options {
    /** The options that are simply on or off. */
    public enum Flag {
        ANY_COLUMN_ORDER("ignoringColumnOrder"),
        ANY_NAME_CASE("ignoringColumnNameCase"),
        ANY_NAMES("ignoringColumnNames"),
        ANY_TYPES("ignoringColumnTypes"),
        STRICT_NULLABILITY("checkingNullability"),
        STRICT_METADATA("checkingMetadata"),
        /** Allows options that reach no compared column, as when row specs leave theirs unset. No user sets it. */
        ALLOW_UNUSED_OPTIONS("");

        private final String method;

        Flag(String method) {
            this.method = method;
        }

        /** The method that sets it, for error messages. */
        public String method() {
            return method;
        }
    }

    /** What an option does to the columns that it names, and to all inside them. */
    public sealed interface Effect {}

    /** The effects that need no value. */
    public enum Mark implements Effect {
        IGNORED,
        SELECTED,
        KEY,
        ANY_ARRAY_ORDER,
        PARTLY_SET
    }

    /** A tolerance for numbers. */
    public record Absolute(BigDecimal amount) implements Effect {}

    /** A tolerance for numbers, as a share of the expected one. */
    public record Relative(BigDecimal share) implements Effect {}

    /** A tolerance for timestamps. */
    public record Time(BigDecimal seconds) implements Effect {}

    /** A comparator of values that are read back as the given class. */
    public record Custom(Class<?> type, BiPredicate<Object, Object> matches) implements Effect {}

    /**
     * One option as it was given.
     *
     * @param name the method, for error messages
     * @param path the column, or null for all
     */
    public record Setting(String name, @Nullable String path, Effect effect) {
        /** Whether it decides which columns are compared. */
        public boolean leavesOut() {
            return effect == Mark.IGNORED || effect == Mark.SELECTED;
        }

        /** The exact names along its path. Without a path, that is the empty list. */
        public Set<List<String>> places(StructType schema) {
            return path == null ? Set.of(List.of()) : ColumnPaths.resolve(name, path, schema);
        }

        /** Whether it is for all columns, this top-level column, or a field in it. */
        public boolean covers(String column, StructType schema) {
            return places(schema).stream()
                    .anyMatch(names -> names.isEmpty() || names.get(0).equals(column));
        }
    }

    private final Set<Flag> flags = EnumSet.noneOf(Flag.class);
    private final List<Setting> settings = new ArrayList<>();

    public Options copy() {
        return keeping(any -> true);
    }

    /** A copy with all flags and some of the settings. */
    public Options keeping(Predicate<Setting> kept) {
        Options copy = new Options();
        copy.flags.addAll(flags);
        settings.stream().filter(kept).forEach(copy.settings::add);
        return copy;
    }

    /** A copy whose comparators are wrapped. */
    public Options wrappingComparators(UnaryOperator<BiPredicate<Object, Object>> wrap) {
        Options copy = copy();
        copy.settings.replaceAll(setting -> setting.effect() instanceof Custom custom
                ? new Setting(setting.name(), setting.path(), new Custom(custom.type(), wrap.apply(custom.matches())))
                : setting);
        return copy;
    }

    public void removeComparators() {
        settings.removeIf(setting -> setting.effect() instanceof Custom);
    }

    public Options set(Flag flag) {
        flags.add(flag);
        return this;
    }

    public Options unset(Flag flag) {
        flags.remove(flag);
        return this;
    }

    public boolean has(Flag flag) {
        return flags.contains(flag);
    }

    /** Applies an effect to the given columns, or to all if none is given. */
    public Options add(String name, Effect effect, String... paths) {
        if (paths.length == 0) settings.add(new Setting(name, null, effect));
        for (String path : paths) settings.add(new Setting(name, Objects.requireNonNull(path, name), effect));
        return this;
    }

    /** Applies an effect that makes no sense without a column. */
    public Options addNamed(String name, Effect effect, String... paths) {
        if (paths.length == 0) throw new IllegalArgumentException(name + " needs at least one column");
        return add(name, effect, paths);
    }

    /** The columns given to one option, in the order given. */
    public List<String> paths(Mark mark) {
        return settings.stream()
                .filter(setting -> setting.effect() == mark)
                .map(Setting::path)
                .filter(Objects::nonNull)
                .toList();
    }

    public List<Setting> settings() {
        return Collections.unmodifiableList(settings);
    }

    public Set<Flag> flags() {
        return Collections.unmodifiableSet(flags);
    }
}
