package dev.rowsmith.engine.internal.clock;

import dev.rowsmith.engine.internal.hook.PacedQuery;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.CurrentBatchTimestamp;
import org.apache.spark.sql.catalyst.expressions.CurrentDate;
import org.apache.spark.sql.catalyst.expressions.CurrentTimestampLike;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.LocalTimestamp;
import org.apache.spark.sql.catalyst.expressions.TimeZoneAwareExpression;
import org.apache.spark.sql.catalyst.trees.Origin;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import scala.jdk.javaapi.OptionConverters;
import scala.util.Try;

/** What each of Spark's ways to ask for the time gives at one instant. */
record Reading(Instant now, String sessionZone) {
    /** Spark accepts a zone after the word, and ignores it. */
    private static final Pattern WORD = Pattern.compile("(?i)\\s*(now|today|yesterday|tomorrow)(?:\\s+\\S+)?\\s*");

    private static final Pattern TYPED_LITERAL = Pattern.compile("(?i)(?:date|timestamp\\w*)\\s*['\"](.*)['\"]");

    /** Holds the zone of a call that asks for the time, or nothing. What replaces a node inherits its tags. */
    private static final TreeNodeTag<String> ASKS_THE_TIME = new TreeNodeTag<>("rowsmith.asksTheTime");

    /** Delta's MERGE puts in the wall clock's time before any rule can. The mark shows which literals those are. */
    static void mark(Expression expression) {
        if (asksTheTime(expression)) {
            expression.setTagValue(ASKS_THE_TIME, zoneOf(expression).orElse(""));
        }
    }

    /** Any other expression is returned as it is. */
    Expression replace(Expression expression) {
        if (asksTheTime(expression)
                || (expression instanceof Literal
                        && isTime(expression.dataType())
                        && expression.getTagValue(ASKS_THE_TIME).isDefined())) {
            return literal(timeFor(expression), expression.dataType());
        }
        if (expression instanceof CurrentBatchTimestamp batch) {
            // TestStream gives its queries the test's time itself, and a batch that it replays keeps its first one.
            return PacedQuery.isOnThisThread()
                    ? batch
                    : new CurrentBatchTimestamp(now.toEpochMilli(), batch.dataType(), batch.timeZoneId());
        }
        // Spark 4.0 has no such class.
        if (expression.nodeName().equals("CurrentTime") && expression.resolved()) {
            int digits = ((Number) expression.children().head().eval(null)).intValue();
            long nanos = timeFor(expression).toLocalTime().toNanoOfDay();
            return new Literal(nanos - nanos % (long) Math.pow(10, 9 - digits), expression.dataType());
        }
        return wordIn(expression)
                .<Expression>map(word -> literal(timeOf(word, timeFor(expression)), expression.dataType()))
                .orElse(expression);
    }

    /** The word in {@code CAST('today' AS DATE)}, or in {@code DATE 'today'}, which the parser has computed already. */
    private static Optional<String> wordIn(Expression expression) {
        if (!(expression instanceof Cast || expression instanceof Literal)
                || !expression.resolved()
                || !isTime(expression.dataType())) {
            return Optional.empty();
        }
        Optional<String> text = expression instanceof Cast cast
                ? Optional.of(cast.child())
                        .filter(child -> child.foldable() && child.dataType() instanceof StringType)
                        .flatMap(child -> OptionConverters.toJava(
                                Try.apply(() -> child.eval(null)).toOption()))
                        .map(String::valueOf)
                : sourceOf(expression.origin()).flatMap(source -> group(TYPED_LITERAL, source));
        return text.flatMap(value -> group(WORD, value));
    }

    private static Optional<String> sourceOf(Origin origin) {
        if (origin.sqlText().isEmpty()
                || origin.startIndex().isEmpty()
                || origin.stopIndex().isEmpty()) {
            return Optional.empty();
        }
        int[] text = origin.sqlText().get().codePoints().toArray();
        int start = (Integer) origin.startIndex().get();
        int end = (Integer) origin.stopIndex().get() + 1;
        return start >= 0 && start < end && end <= text.length
                ? Optional.of(new String(text, start, end - start))
                : Optional.empty();
    }

    private static Optional<String> group(Pattern pattern, String text) {
        Matcher matcher = pattern.matcher(text);
        return matcher.matches() ? Optional.of(matcher.group(1)) : Optional.empty();
    }

    private static ZonedDateTime timeOf(String word, ZonedDateTime now) {
        ZonedDateTime midnight = now.with(LocalTime.MIDNIGHT);
        return switch (word.toLowerCase(Locale.ROOT)) {
            case "today" -> midnight;
            case "yesterday" -> midnight.minusDays(1);
            case "tomorrow" -> midnight.plusDays(1);
            default -> now;
        };
    }

    private ZonedDateTime timeFor(Expression expression) {
        return now.atZone(DateTimeUtils.getZoneId(zoneOf(expression).orElse(sessionZone)));
    }

    // Classic gives an expression its zone when the frame is built.
    private static Optional<String> zoneOf(Expression expression) {
        return OptionConverters.toJava(
                        expression instanceof TimeZoneAwareExpression aware
                                ? aware.timeZoneId()
                                : expression.getTagValue(ASKS_THE_TIME))
                .filter(zone -> !zone.isEmpty());
    }

    private static boolean asksTheTime(Expression expression) {
        return expression instanceof CurrentTimestampLike
                || expression instanceof CurrentDate
                || expression instanceof LocalTimestamp;
    }

    private static boolean isTime(DataType type) {
        return type.equals(DataTypes.DateType)
                || type.equals(DataTypes.TimestampType)
                || type.equals(DataTypes.TimestampNTZType);
    }

    private static Literal literal(ZonedDateTime time, DataType type) {
        if (type.equals(DataTypes.DateType)) {
            return new Literal(DateTimeUtils.localDateToDays(time.toLocalDate()), type);
        }
        return new Literal(
                type.equals(DataTypes.TimestampType)
                        ? DateTimeUtils.instantToMicros(time.toInstant())
                        : DateTimeUtils.localDateTimeToMicros(time.toLocalDateTime()),
                type);
    }
}
