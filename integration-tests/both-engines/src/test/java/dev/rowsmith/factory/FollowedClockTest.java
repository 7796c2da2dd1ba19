package dev.rowsmith.factory;

import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;
import static dev.rowsmith.factory.Frames.row;

import dev.rowsmith.junit.SparkTest;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

@SparkTest
class FollowedClockTest {
    private static final Factory EVENTS = Factory.of("day DATE, at TIMESTAMP")
            .named("events")
            .withDefault("day", Values.now())
            .withDefault("at", Values.now());

    /** Moves on by a day each time that it is read. */
    private static class DayPerReading extends Clock {
        private Instant next = Instant.parse("2024-03-01T23:00:00Z");

        @Override
        public Instant instant() {
            Instant now = next;
            next = next.plus(Duration.ofDays(1));
            return now;
        }

        @Override
        public ZoneId getZone() {
            return ZoneId.of("Asia/Tokyo");
        }

        @Override
        public Clock withZone(ZoneId zone) {
            throw new UnsupportedOperationException();
        }
    }

    private static final class Settable extends DayPerReading implements SettableClock {}

    @Test
    void readsTheClockOnceForEachFrameInItsZone() {
        Clock clock = new DayPerReading();
        // snippet: factories-clock
        Factory events = Factory.of("day DATE, at TIMESTAMP")
                .withDefault("day", Values.now())
                .withDefault("at", Values.now())
                .followingClock(clock);
        // end snippet
        Dataset<Row> first = events.rows();
        Dataset<Row> second = events.generate(1);

        assertThatFrame(first).containsExactly(row("2024-03-02", "2024-03-01T23:00:00Z"));
        assertThatFrame(second).containsExactly(row("2024-03-03", "2024-03-02T23:00:00Z"));
    }

    @Test
    void withClockFollowsOnlyASettableClock() {
        Factory once = EVENTS.withClock(new DayPerReading());
        Factory following = EVENTS.withClock(new Settable());

        assertThatFrame(once.rows().union(once.rows()).select("day")).containsExactly("2024-03-01", "2024-03-01");
        assertThatFrame(following.rows().union(following.rows()).select("day"))
                .containsExactly("2024-03-02", "2024-03-03");
    }

    @Test
    void relatedTablesShareOneReading() {
        Factory days = Factory.of("day DATE").named("days").withKey("day").followingClock(new DayPerReading());
        Factory sales = Factory.of("day DATE").named("sales").withForeignKey(days, "day");

        Tables first = sales.related();
        Tables second = sales.withParentRows(days, 1).generateRelated(1);

        assertThatFrame(first.get(sales).union(first.get(days))).containsExactly("2023-03-03", "2023-03-03");
        assertThatFrame(second.get(sales).union(second.get(days))).containsExactly("2023-03-04", "2023-03-04");
    }
}
