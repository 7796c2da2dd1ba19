package dev.rowsmith.assertions.internal.compare;

import dev.rowsmith.assertions.internal.rule.ExactRule;
import dev.rowsmith.assertions.internal.rule.Matching;
import dev.rowsmith.assertions.internal.rule.Side;
import dev.rowsmith.assertions.internal.rule.StructRule;
import dev.rowsmith.assertions.internal.rule.StructRule.Member;
import dev.rowsmith.assertions.internal.spark.Frame;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;

/** Two frames with aligned schemas, and the rule that compares their rows. */
public record Comparison(Frame actual, Frame expected, StructRule rule) {
    static final String DAMAGE =
            "what cannot reach the client whole: bytes that are not UTF-8, a map with a key twice, or an interval over 292 years";

    /** The rows as multisets. */
    public Diff unordered() {
        return onClient((found, wanted) ->
                        Diff.complete(rule, wanted.size(), found.size(), Matching.<Row>verdict(rule, found, wanted)))
                .orElseGet(() -> actual.run(() -> new LargeComparison(this).diff()));
    }

    /** The rows position by position. The position is the key, in place of any other. */
    public Diff ordered() {
        Frame found = actual.numbered();
        Frame wanted = expected.numbered();
        List<Member> members = new ArrayList<>();
        int last = actual.type().size();
        members.add(new Member(
                found.type().name(last), last, expected.type().size(), new ExactRule(DataTypes.LongType), true));
        for (Member member : rule.members()) {
            members.add(new Member(member.name(), member.actualIndex(), member.expectedIndex(), member.rule(), false));
        }
        return new Comparison(found, wanted, new StructRule(members)).unordered();
    }

    /** Works on the rows themselves, if the client may hold both sides. If the actual side is large, the other is not read. */
    public <T> Optional<T> onClient(BiFunction<List<Row>, List<Row>, T> work) {
        if (expected.isPartial()) {
            if (actual.rows().isPresent() && actual.soundRows().isEmpty()) requireNoDamage(Side.ACTUAL, member -> true);
            return actual.rows()
                    .map(found -> work.apply(found, expected.firstRows().rows()));
        }
        return actual.soundRows().flatMap(found -> expected.soundRows().map(wanted -> work.apply(found, wanted)));
    }

    SparkSide side(Side side) {
        return new SparkSide(side == Side.ACTUAL ? actual : expected, rule, side);
    }

    /** Refuses to let the client judge values that would lose something on their way to it. */
    void requireNoDamage(Side side, Predicate<Member> columns) {
        if (side(side).hasDamage(columns)) {
            throw new IllegalStateException("These rows must be compared on the client, but they hold " + DAMAGE
                    + ". Convert such values first, with hex or a cast, or compare the frames exactly.");
        }
    }

    /** Spark cannot join frames of two sessions. */
    void requireOneSession() {
        if (!isOneSession()) {
            throw actual.limits()
                    .refuse(
                            "The frames differ and belong to two sessions, so Spark cannot pair their rows",
                            "Build both in one session");
        }
    }

    boolean isOneSession() {
        return actual.session().equals(expected.session());
    }
}
