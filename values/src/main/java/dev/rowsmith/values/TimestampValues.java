package dev.rowsmith.values;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Objects;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoder;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/** TIMESTAMP as {@code Instant} and TIMESTAMP_NTZ as {@code LocalDateTime}. Text with no zone is UTC on any machine. */
final class TimestampValues extends ValueType {
    private static final DateTimeFormatter TEXT = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .optionalStart()
            .appendPattern("['T'][' ']")
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .appendPattern("[' '][XXXXX][XX][X]['['VV']'][VV]")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);
    private static final Instant FIRST = Instant.EPOCH.plus(Long.MIN_VALUE, ChronoUnit.MICROS);
    private static final Instant LAST = Instant.EPOCH.plus(Long.MAX_VALUE, ChronoUnit.MICROS);

    /** Before this, {@code java.sql.Timestamp} and Spark disagree on calendar and zone rules. */
    private static final Instant LEGACY_FIRST = Instant.parse("1901-01-01T00:00:00Z");

    private final boolean zoned;

    TimestampValues(DataType type) {
        super(type);
        this.zoned = type instanceof TimestampType;
    }

    @Override
    Object convert(Object value) {
        if (zoned) return storable(instant(value));
        if (!(value instanceof LocalDateTime local)) {
            throw expected("a LocalDateTime, or text with no zone such as 2024-03-01 10:15:00");
        }
        return LocalDateTime.ofInstant(storable(local.toInstant(ZoneOffset.UTC)), ZoneOffset.UTC);
    }

    private static Instant instant(Object value) {
        if (value instanceof Instant instant) return instant;
        if (value instanceof OffsetDateTime time) return time.toInstant();
        if (value instanceof ZonedDateTime time) return time.toInstant();
        if (value instanceof java.sql.Timestamp time && !time.toInstant().isBefore(LEGACY_FIRST)) {
            return time.toInstant();
        }
        throw expected("an Instant, OffsetDateTime or ZonedDateTime, or text such as 2024-03-01T10:15:00Z");
    }

    private static Instant storable(Instant instant) {
        if (!instant.truncatedTo(ChronoUnit.MICROS).equals(instant)) {
            throw new BadValueException("Spark keeps microseconds only; use truncatedTo(ChronoUnit.MICROS)");
        }
        if (instant.isBefore(FIRST) || instant.isAfter(LAST)) throw new BadValueException("it is out of range");
        return instant;
    }

    @Override
    Object parse(String text) {
        try {
            TemporalAccessor parsed = TEXT.parse(text.strip());
            LocalTime time = Objects.requireNonNullElse(parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT);
            LocalDateTime local = LocalDate.from(parsed).atTime(time);
            ZoneOffset offset = parsed.query(TemporalQueries.offset());
            ZoneId zone = offset != null ? offset : parsed.query(TemporalQueries.zoneId());
            if (zone == null) return convert(zoned ? local.toInstant(ZoneOffset.UTC) : local);
            if (zone.getRules().getValidOffsets(local).size() != 1) {
                throw new BadValueException("a clock change in " + zone + " skips or repeats it; give the offset");
            }
            return convert(local.atZone(zone));
        } catch (DateTimeException notATime) {
            throw expected("a time that exists, such as 2024-03-01 10:15:00");
        }
    }

    @Override
    String literal(Object checked) {
        return zoned ? checked.toString() : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format((LocalDateTime) checked);
    }

    @Override
    AgnosticEncoder<?> encoder(boolean positional) {
        return zoned ? new AgnosticEncoders.InstantEncoder(false) : super.encoder(positional);
    }

    @Override
    @Nullable
    Object plain(Object checked) {
        if (!(checked instanceof Instant instant)) return checked;
        return instant.isBefore(Instant.EPOCH) ? null : java.sql.Timestamp.from(instant);
    }
}
