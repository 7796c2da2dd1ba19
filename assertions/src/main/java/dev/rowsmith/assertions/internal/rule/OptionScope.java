package dev.rowsmith.assertions.internal.rule;

import dev.rowsmith.assertions.internal.rule.Options.Effect;
import dev.rowsmith.assertions.internal.rule.Options.Mark;
import dev.rowsmith.assertions.internal.rule.Options.Setting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructType;

/** The options that apply to one field of a schema, and those whose paths lead to fields below it. */
final class OptionScope {
    /** A setting, and the rest of its path below the current field. */
    private record Pending(Setting setting, List<String> names) {}

    private final List<Setting> inForce;
    private final List<Setting> namedHere;
    private final List<Pending> pending;
    private final Set<Setting> used;

    private OptionScope(List<Setting> inForce, List<Setting> namedHere, List<Pending> pending, Set<Setting> used) {
        this.inForce = inForce;
        this.namedHere = namedHere;
        this.pending = pending;
        this.used = used;
    }

    /** The scope of whole rows. A path must lead somewhere on at least one side. */
    static OptionScope of(Options options, StructType actual, StructType expected) {
        List<Setting> general = new ArrayList<>();
        List<Pending> pending = new ArrayList<>();
        for (Setting setting : options.settings()) {
            String path = setting.path();
            if (path == null) general.add(setting);
            else
                for (List<String> names : ColumnPaths.resolve(setting.name(), path, actual, expected)) {
                    pending.add(new Pending(setting, names));
                }
        }
        return new OptionScope(general, List.of(), pending, new HashSet<>());
    }

    /** The scope of a field that goes by these names on the two sides. */
    OptionScope field(String... names) {
        List<Setting> here = new ArrayList<>();
        List<Pending> further = new ArrayList<>();
        for (Pending next : pending) {
            if (!Arrays.asList(names).contains(next.names().get(0))) continue;
            if (next.names().size() == 1) here.add(next.setting());
            else
                further.add(new Pending(
                        next.setting(), next.names().subList(1, next.names().size())));
        }
        return new OptionScope(Stream.concat(inForce.stream(), here.stream()).toList(), here, further, used);
    }

    /** The scope of an array's elements or a map's values. */
    OptionScope elements() {
        return new OptionScope(inForce, List.of(), pending, used);
    }

    /** The scope of a map's keys, which are always compared whole and exactly. */
    OptionScope exact() {
        return new OptionScope(List.of(), List.of(), List.of(), used);
    }

    /** Whether a field is left out, given the scope of the struct that holds it. */
    boolean isLeftOutOf(OptionScope parent) {
        if (has(Mark.IGNORED)) return true;
        boolean selecting = parent.leadsTo(Mark.SELECTED) && !parent.has(Mark.SELECTED);
        return selecting && !has(Mark.SELECTED) && !leadsTo(Mark.SELECTED);
    }

    boolean has(Mark mark) {
        return inForce.stream().anyMatch(setting -> setting.effect() == mark);
    }

    boolean leadsTo(Mark mark) {
        return pending.stream().anyMatch(next -> next.setting().effect() == mark);
    }

    /**
     * The effect of this class that applies here, which is then marked as used. One given for a column wins over one
     * given for all columns, and a later one over an earlier one.
     */
    <E extends Effect> Optional<E> use(Class<E> kind, Predicate<E> fits) {
        return use(inForce, kind, fits);
    }

    /** The same among the settings that name no column. */
    <E extends Effect> Optional<E> useGeneral(Class<E> kind, Predicate<E> fits) {
        return use(inForce.stream().filter(setting -> setting.path() == null).toList(), kind, fits);
    }

    /** The scope of the settings that name a column. */
    OptionScope withoutGeneral() {
        return new OptionScope(
                inForce.stream().filter(setting -> setting.path() != null).toList(), namedHere, pending, used);
    }

    boolean mentions(Class<? extends Effect> kind) {
        return inForce.stream().anyMatch(setting -> kind.isInstance(setting.effect()));
    }

    /** The same among the settings whose path ends at this field. */
    <E extends Effect> Optional<E> useNamed(Class<E> kind) {
        return use(namedHere, kind, effect -> true);
    }

    private <E extends Effect> Optional<E> use(List<Setting> settings, Class<E> kind, Predicate<E> fits) {
        E last = null;
        for (Setting setting : settings) {
            if (kind.isInstance(setting.effect()) && fits.test(kind.cast(setting.effect()))) {
                used.add(setting);
                last = kind.cast(setting.effect());
            }
        }
        return Optional.ofNullable(last);
    }

    /** The settings that name this place or one inside it. */
    Stream<Setting> namedHereOrInside() {
        return Stream.concat(namedHere.stream(), pending.stream().map(Pending::setting));
    }

    boolean isNamedHere(Setting setting) {
        return namedHere.contains(setting);
    }

    boolean wasUsed(Setting setting) {
        return used.contains(setting);
    }
}
