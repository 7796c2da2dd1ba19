package dev.rowsmith.assertions.internal.check;

import dev.rowsmith.assertions.internal.rule.Alignment;
import dev.rowsmith.assertions.internal.rule.ColumnPaths;
import dev.rowsmith.assertions.internal.rule.Options;
import dev.rowsmith.assertions.internal.rule.Options.Flag;
import dev.rowsmith.assertions.internal.rule.Options.Mark;
import dev.rowsmith.assertions.internal.rule.Options.Setting;
import dev.rowsmith.assertions.internal.rule.StructRule;
import dev.rowsmith.assertions.internal.rule.StructRule.Member;
import java.util.Collections;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * The options of one chain, and which of them a check has used. No option is dropped in silence: a check that cannot
 * follow one refuses it, unless an earlier check has used it, so that a chain can go on after its comparison.
 */
public final class ChainOptions {
    private final Options given = new Options();
    private final Set<Flag> usedFlags = EnumSet.noneOf(Flag.class);
    private final Set<Setting> usedSettings = Collections.newSetFromMap(new IdentityHashMap<>());

    /** For the methods that add an option. */
    public Options given() {
        return given;
    }

    /** For a comparison with another frame, which follows every option. */
    public Options useAll() {
        usedSettings.addAll(given.settings());
        return useForSchema();
    }

    /** For a comparison of schemas, which has no values to compare. */
    public Options useForSchema() {
        usedFlags.addAll(given.flags());
        given.settings().stream().filter(Setting::leavesOut).forEach(usedSettings::add);
        return given;
    }

    /** For a comparison of the frame's rows with values that have no schema of their own. */
    Options useForValues(StructType schema) {
        Options fitting = fitting(schema);
        usedSettings.addAll(given.settings());
        return fitting;
    }

    /** Whether a flag is set. The caller follows it. */
    boolean use(Flag flag) {
        if (given.has(flag)) usedFlags.add(flag);
        return given.has(flag);
    }

    /** For a check of all columns: those that are not left out. */
    List<Integer> useKeptColumns(StructType schema) {
        Options fitting = fitting(schema);
        fitting.settings().stream().filter(Setting::leavesOut).forEach(usedSettings::add);
        return Alignment.of(schema, schema, fitting).rule().members().stream()
                .map(Member::actualIndex)
                .toList();
    }

    /** For a check that compares the values of named columns. A column that it names is never left out as a whole. */
    Options useForColumns(String check, StructType schema, List<Integer> columns) {
        refuseLeavingOut(check, schema, columns);
        Options fitting = fitting(schema);
        usedSettings.addAll(changing(schema, columns));
        return fitting.keeping(setting -> !leavesOutAny(setting, schema, columns))
                .set(Flag.IDLE_OPTIONS);
    }

    /** Refuses a path that names no column, or one that its option cannot affect, whatever the check. */
    public void validate(StructType schema) {
        if (!usedSettings.containsAll(given.settings()) || !usedFlags.containsAll(given.flags())) {
            Alignment.of(schema, schema, fitting(schema));
        }
    }

    /** For a check that follows no option. */
    public void refuseAll(String check) {
        refuse(check, "follows no option", given.flags().toArray(Flag[]::new));
        refuse(check, "follows no option", given.settings());
    }

    void refuse(String check, String reason, Flag... flags) {
        for (Flag flag : flags) {
            if (given.has(flag) && !usedFlags.contains(flag)) throw refusal(flag.method(), check, reason);
        }
    }

    void refuse(String check, String reason, List<Setting> settings) {
        for (Setting setting : settings) {
            if (!usedSettings.contains(setting)) throw refusal(setting.name(), check, reason);
        }
    }

    /** For a check that reads these columns as they are, as a SQL expression does. */
    void refuseChanging(String check, StructType schema, List<Integer> columns) {
        refuse(check, "reads its columns as they are", changing(schema, columns));
    }

    /** For a check that names these columns. */
    void refuseLeavingOut(String check, StructType schema, List<Integer> columns) {
        refuse(
                check,
                "names a column that the option leaves out",
                fitting(schema).settings().stream()
                        .filter(setting -> leavesOutAny(setting, schema, columns))
                        .toList());
    }

    /** The settings under which one of these columns is not compared whole and exactly. */
    List<Setting> changing(StructType schema, List<Integer> columns) {
        return fitting(schema).settings().stream()
                .filter(setting -> {
                    StructRule rule = ruleUnder(setting, schema);
                    return columns.stream().anyMatch(column -> changes(setting, rule, schema, column));
                })
                .toList();
    }

    private static boolean changes(Setting setting, StructRule rule, StructType schema, int column) {
        StructField field = schema.fields()[column];
        if (setting.effect() == Mark.ANY_ARRAY_ORDER) {
            return field.dataType().existsRecursively(ArrayType.class::isInstance)
                    && setting.covers(field.name(), schema);
        }
        return rule.members().stream()
                .filter(member -> member.actualIndex() == column)
                .noneMatch(member -> member.rule().isExact()
                        && Alignment.values(member.rule().dataType()) == Alignment.values(field.dataType()));
    }

    private boolean leavesOutAny(Setting setting, StructType schema, List<Integer> columns) {
        return setting.leavesOut()
                && !ruleUnder(setting, schema).members().stream()
                        .map(Member::actualIndex)
                        .collect(Collectors.toSet())
                        .containsAll(columns);
    }

    /** The rule under one setting alone. Selections count together, and keys stay exact. */
    private StructRule ruleUnder(Setting setting, StructType schema) {
        Options alone = fitting(schema)
                .keeping(other -> other.equals(setting)
                        || (other.effect() == Mark.SELECTED && setting.effect() == Mark.SELECTED)
                        || other.effect() == Mark.KEY)
                .set(Flag.IDLE_OPTIONS);
        return Alignment.of(schema, schema, alone).rule();
    }

    /** The options without those that an earlier comparison used for a column of the other frame. */
    private Options fitting(StructType schema) {
        return given.keeping(setting -> {
            String path = setting.path();
            return path == null || !usedSettings.contains(setting) || ColumnPaths.exists(path, schema);
        });
    }

    private static IllegalArgumentException refusal(String option, String check, String reason) {
        return new IllegalArgumentException(option + " would have no effect on " + check + ", which " + reason
                + ". Remove the option, or put it after this check.");
    }
}
