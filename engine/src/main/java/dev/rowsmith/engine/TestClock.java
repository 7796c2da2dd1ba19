package dev.rowsmith.engine;

import dev.rowsmith.factory.SettableClock;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * The time that {@code current_date()}, {@code current_timestamp()} and their kin give in a test's sessions. It stands
 * still until the test moves it. It starts at the test's {@code now}, or else at the time when it is first asked for.
 *
 * <pre>{@code
 * clock.set(Instant.parse("2024-03-02T08:00:00Z"));
 * clock.advance(Duration.ofDays(1));
 * assertThatFrame(spark.sql("SELECT current_date()")).containsExactly(row("2024-03-03"));
 * }</pre>
 *
 * <p>Java's own {@code LocalDate.now()} reads this clock only if it is given it.
 */
public final class TestClock extends Clock implements SettableClock {
    private static final Instant FIRST = Instant.parse("0001-01-01T00:00:00Z");
    private static final Instant LAST = Instant.parse("9999-12-31T23:59:59.999999999Z");

    private final WorkspaceTime time;
    private final Supplier<ZoneId> zone;

    TestClock(WorkspaceTime time, Supplier<ZoneId> zone) {
        this.time = time;
        this.zone = zone;
    }

    static Instant requireInRange(Instant instant) {
        if (instant.isBefore(FIRST) || instant.isAfter(LAST)) {
            throw new IllegalArgumentException(instant + " is outside Spark's years 1 to 9999.");
        }
        return instant;
    }

    /** Moves the clock, forward or back. Like Spark, it keeps microseconds and nothing finer. */
    public void set(Instant instant) {
        synchronized (time) {
            // Throws if the test has ended.
            Instant unused = instant();
            time.set(requireInRange(Objects.requireNonNull(instant, "instant")));
        }
    }

    /** Moves the clock forward. A day is 24 hours here, also when the zone changes to summer time. */
    public void advance(Duration duration) {
        if (duration.isNegative()) {
            throw new IllegalArgumentException("Cannot advance the clock by " + duration + ". To go back, use set.");
        }
        synchronized (time) {
            set(instant().plus(duration));
        }
    }

    @Override
    public Instant instant() {
        return time.now().orElseThrow(() -> new IllegalStateException("The test that had this clock has ended."));
    }

    /** The session's time zone at the moment, which the code under test may have set. */
    @Override
    public ZoneId getZone() {
        return zone.get();
    }

    /** The same clock, read in another zone. Moving either moves both, and the session keeps its zone. */
    @Override
    public TestClock withZone(ZoneId other) {
        Objects.requireNonNull(other, "zone");
        return new TestClock(time, () -> other);
    }

    @Override
    public String toString() {
        return "TestClock[" + time.now().map(Instant::toString).orElse("ended") + "]";
    }
}
