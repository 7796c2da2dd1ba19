package dev.rowsmith.assertions.internal.rule;

import dev.rowsmith.values.Names;
import dev.rowsmith.values.StructValues;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A row or a struct: its compared fields, and where each side keeps them. */
public final class StructRule extends Rule {
    /** One compared field. A key field pairs rows for the message. */
    public record Member(String name, int actualIndex, int expectedIndex, Rule rule, boolean isKey) {
        public int index(Side side) {
            return side == Side.ACTUAL ? actualIndex : expectedIndex;
        }

        public @Nullable Object of(Row row, Side side) {
            return row.get(index(side));
        }

        public String print(Row row, Side side) {
            return rule.print(of(row, side), side);
        }

        public boolean matches(Row actual, Row expected) {
            return rule.matches(actual.get(actualIndex), expected.get(expectedIndex));
        }
    }

    private final List<Member> members;
    private final boolean exact;

    public StructRule(List<Member> members) {
        this.members = List.copyOf(members);
        this.exact = members.stream().allMatch(member -> member.rule().isExact());
    }

    public List<Member> members() {
        return members;
    }

    /** The rule over some of the fields. */
    public StructRule only(Predicate<Member> kept) {
        return new StructRule(members.stream().filter(kept).toList());
    }

    @Override
    public StructType dataType() {
        return new StructType(members.stream()
                .map(member ->
                        DataTypes.createStructField(member.name(), member.rule().dataType(), true))
                .toArray(StructField[]::new));
    }

    @Override
    public boolean isExact() {
        return exact;
    }

    @Override
    Object keyOf(Object value, Side side) {
        Object[] keys = new Object[members.size()];
        for (int i = 0; i < keys.length; i++) {
            Member member = members.get(i);
            keys[i] = member.rule().key(member.of((Row) value, side), side);
        }
        return Arrays.asList(keys);
    }

    @Override
    boolean near(Object actual, Object expected) {
        for (Member member : members) {
            if (!member.matches((Row) actual, (Row) expected)) return false;
        }
        return true;
    }

    @Override
    String literal(Object value, Side side) {
        return members.stream()
                .map(member -> StructValues.label(member.name()) + member.print((Row) value, side))
                .collect(Collectors.joining(", ", "{", "}"));
    }

    @Override
    void differencesInside(String path, Object actual, Object expected, List<Cell> found) {
        for (Member member : members) {
            member.rule()
                    .differences(
                            Names.child(path, member.name()),
                            member.of((Row) actual, Side.ACTUAL),
                            member.of((Row) expected, Side.EXPECTED),
                            found);
        }
    }

    @Override
    List<Axis> axes() {
        return members.stream()
                .flatMap(member -> axesOf(member.rule(), (value, side) -> member.of((Row) value, side)).stream())
                .toList();
    }

    /** Orders rows by key, then by the other fields, so that a message does not depend on Spark's row order. */
    public Comparator<Row> order(Side side) {
        List<Member> keysFirst = members.stream()
                .sorted(Comparator.comparing(member -> !member.isKey()))
                .toList();
        return (one, other) -> {
            for (Member member : keysFirst) {
                int order = ValueOrder.compare(
                        member.of(one, side),
                        member.of(other, side),
                        value -> member.rule().print(value, side));
                if (order != 0) return order;
            }
            return 0;
        };
    }
}
