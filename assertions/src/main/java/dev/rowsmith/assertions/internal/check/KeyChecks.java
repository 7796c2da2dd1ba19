package dev.rowsmith.assertions.internal.check;

import static dev.rowsmith.assertions.internal.spark.Hashes.HASH0;
import static dev.rowsmith.assertions.internal.spark.Hashes.HASH1;
import static dev.rowsmith.assertions.internal.spark.Hashes.ROW;

import dev.rowsmith.assertions.internal.compare.Comparison;
import dev.rowsmith.assertions.internal.rule.Options;
import dev.rowsmith.assertions.internal.rule.Side;
import dev.rowsmith.assertions.internal.rule.StructRule;
import dev.rowsmith.assertions.internal.rule.StructRule.Member;
import dev.rowsmith.assertions.internal.spark.Conditions;
import dev.rowsmith.assertions.internal.spark.Frame;
import dev.rowsmith.assertions.internal.spark.Hashes;
import dev.rowsmith.assertions.internal.text.Words;
import dev.rowsmith.values.Addressable;
import dev.rowsmith.values.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** Checks of key columns. Keys compare as rows do: by meaning, strings exactly, and null equal to null. */
public final class KeyChecks {
    private KeyChecks() {}

    public static void unique(Frame frame, List<String> names) {
        List<Integer> columns = Offending.columns(frame, "hasUniqueKey", names);
        StructRule key = key(frame, columns, frame, columns);
        Offending.requireNone(
                frame,
                rows -> {
                    Map<@Nullable Object, Integer> counts = new HashMap<>();
                    rows.forEach(row -> counts.merge(key.key(row, Side.ACTUAL), 1, Integer::sum));
                    return rows.stream()
                            .filter(row -> counts.getOrDefault(key.key(row, Side.ACTUAL), 0) > 1)
                            .toList();
                },
                source -> {
                    Dataset<Row> rows = hashed(frame, source, key, Side.ACTUAL);
                    Dataset<Row> repeated = rows.groupBy(HASH0, HASH1).count().filter("count > 1");
                    return rows.join(repeated, Hashes.by(), "left_semi").select(ROW + ".*");
                },
                count -> " share their " + Names.list(names) + " with another",
                columns);
    }

    /** As with a foreign key in SQL, a key with a null in it refers to nothing and passes. */
    public static void presentIn(Frame frame, List<String> names, Frame other, List<String> otherNames) {
        List<Integer> columns = Offending.columns(frame, "hasKeysIn", names);
        if (names.size() != otherNames.size())
            throw new IllegalArgumentException("hasKeysIn needs as many columns on one side as on the other");
        StructRule key = key(frame, columns, other, Offending.columns(other, "hasKeysIn", otherNames));
        Frame orphans = new Comparison(frame, other, key)
                .onClient((rows, targets) -> {
                    Set<@Nullable Object> known = new HashSet<>();
                    targets.forEach(row -> known.add(key.key(row, Side.EXPECTED)));
                    return Frame.ofRows(
                            frame.type(),
                            rows.stream()
                                    .filter(row -> columns.stream().noneMatch(row::isNullAt)
                                            && !known.contains(key.key(row, Side.ACTUAL)))
                                    .toList(),
                            frame);
                })
                .orElseGet(() -> Offending.inSpark(frame, source -> {
                    other.count();
                    Dataset<?> whole = source.frame()
                            .filter(Conditions.all(columns.stream()
                                    .map(i -> source.column(i).isNotNull())
                                    .toList()));
                    return hashed(frame, new Addressable(whole, source.schema()), key, Side.ACTUAL)
                            .join(hashed(other, other.addressable(), key, Side.EXPECTED), Hashes.by(), "left_anti")
                            .select(ROW + ".*");
                }));
        Offending.requireNone(
                frame,
                orphans,
                count -> Words.agree(count, " has", " have") + " a key (" + Names.list(names)
                        + ") that the other frame lacks",
                columns);
    }

    private static StructRule key(Frame frame, List<Integer> columns, Frame other, List<Integer> otherColumns) {
        List<Member> members = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            StructField mine = frame.schema().fields()[columns.get(i)];
            StructField theirs = other.schema().fields()[otherColumns.get(i)];
            members.add(new Member(
                    mine.name(),
                    columns.get(i),
                    otherColumns.get(i),
                    ColumnChecks.ruleFor(frame.schema(), columns.get(i), theirs, new Options()),
                    true));
        }
        return new StructRule(members);
    }

    private static Dataset<Row> hashed(Frame frame, Addressable source, StructRule key, Side side) {
        if (!Hashes.decide(key))
            throw frame.limits()
                    .refuse(
                            "Spark cannot group by a variant or user-defined type, and the frame is large",
                            "Use another key");
        return new Hashes(source, key, side).rows();
    }
}
