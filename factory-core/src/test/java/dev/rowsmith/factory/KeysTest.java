package dev.rowsmith.factory;

import static dev.rowsmith.factory.LocalRows.column;
import static dev.rowsmith.factory.RowSpec.defaults;
import static dev.rowsmith.factory.RowSpec.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.rowsmith.factory.internal.source.ValueSeries;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

class KeysTest {
    private static final Factory PAYMENTS = Factory.of("id BIGINT NOT NULL, amount INT");

    @Test
    void onlyTheRowWhoseKeyIsTakenMoves() {
        assertThat(column(LocalRows.of(PAYMENTS, defaults().times(3), with("id", 2)), 0))
                .containsExactly(1L, 4L, 3L, 2L);
    }

    @Test
    void aTestMayRepeatAKey() {
        assertThat(column(LocalRows.of(PAYMENTS, with("id", 3).times(2), defaults()), 0))
                .containsExactly(3L, 3L, 1L);
    }

    @Test
    void compositeKeysStayUniqueWhateverTheTestSets() {
        Factory lines = Factory.of("a INT, b STRING, c DATE").withKey("a", "b", "c");
        Random random = new Random(1);
        for (int round = 0; round < 50; round++) {
            RowSpec[] specs = Stream.generate(() -> switch (random.nextInt(4)) {
                        case 0 -> with("a", 1 + random.nextInt(3));
                        case 1 -> with("a", 1 + random.nextInt(3)).and("c", "2024-01-02");
                        case 2 -> with("b", "b-1").and("c", "2024-01-02");
                        default -> defaults();
                    })
                    .limit(60)
                    .toArray(RowSpec[]::new);

            assertThat(LocalRows.of(lines, specs)).doesNotHaveDuplicates();
        }
    }

    @Test
    void everyPartOfACompositeKeyVaries() {
        List<Row> rows = LocalRows.of(Factory.of("a INT, b INT, c VARCHAR(3)").withKey("a", "b", "c"), 12);

        for (int i = 0; i < 3; i++) {
            assertThat(Set.copyOf(column(rows, i))).hasSizeGreaterThan(2);
        }
    }

    @Test
    void uniqueValuesAreSpreadOverTheirRange() {
        for (long max : new long[] {1000, 1_000_000_007, 5_000_000_000_000L, Long.MAX_VALUE}) {
            Factory codes = Factory.of("code BIGINT")
                    .withDefault("code", Values.between(1, max))
                    .withUnique("code");
            List<Long> values = column(LocalRows.of(codes, 100), 0);

            assertThat(values).doesNotHaveDuplicates().allMatch(code -> code >= 1 && code <= max);
            assertThat(values.stream()
                            .map(code -> (int) ((code - 1.0) / max * 10))
                            .distinct())
                    .hasSize(10);
        }
    }

    @Test
    void aRangeOfAnySizeIsVisitedOnce() {
        for (int size = 1; size <= 150; size++) {
            Factory codes = Factory.of("code INT")
                    .withDefault("code", Values.between(1, size))
                    .withUnique("code");
            ValueSeries source = codes.plan().source(0);

            assertThat(LongStream.range(0, size).mapToObj(source::at))
                    .containsExactlyInAnyOrderElementsOf(
                            IntStream.rangeClosed(1, size).boxed().toList());
        }
    }

    @Test
    void uniqueColumnsAreUncorrelatedForAnySeed() {
        for (int size : new int[] {1000, 1009}) {
            Factory pairs = Factory.of("a INT, b INT")
                    .withDefault("a", Values.between(1, size))
                    .withDefault("b", Values.between(1, size))
                    .withUnique("a")
                    .withUnique("b");
            double mean = (size + 1) / 2.0;
            for (int seed = 0; seed < 50; seed++) {
                double covariance = LocalRows.of(pairs.withSeed(seed), size).stream()
                        .mapToDouble(row -> (row.getInt(0) - mean) * (row.getInt(1) - mean))
                        .average()
                        .orElseThrow();

                // Four standard errors of the correlation of independent columns.
                assertThat(covariance / (size * size / 12.0)).isBetween(-0.127, 0.127);
            }
        }
    }

    @Test
    void aKeyIsUniqueUnderItsCollation() {
        Factory codes = Factory.of("code STRING COLLATE UTF8_LCASE")
                .withDefault("code", Values.cycle("a", "A", "b"))
                .withKey("code");

        assertThat(column(LocalRows.of(codes, 2), 0)).containsExactly("a", "b");
        assertThat(column(LocalRows.of(codes, defaults(), with("code", "A")), 0))
                .containsExactly("b", "A");
    }

    @Test
    void aRangeCanBeUsedUpButNotExceeded() {
        Factory codes = Factory.of("code INT")
                .withDefault("code", Values.between(1, 60))
                .withUnique("code");

        assertThat(column(LocalRows.of(codes, 60), 0)).doesNotHaveDuplicates();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> LocalRows.of(codes, 61))
                .withMessageStartingWith("row 61: the unique values of code have run out");
    }

    @Test
    void uniqueTextKeepsItsShape() {
        Factory users = Factory.of("email STRING, first_name STRING, code CHAR(2)")
                .withDefault("first_name", Values.faker(faker -> faker.name().firstName()))
                .withUnique("email")
                .withUnique("first_name")
                .withUnique("code");
        List<Row> rows = LocalRows.of(users, 600);

        assertThat(LocalRows.<String>column(rows, 0))
                .doesNotHaveDuplicates()
                .allMatch(email -> email.endsWith("@example.com"));
        assertThat(column(rows, 1)).doesNotHaveDuplicates();
        assertThat(column(rows, 2)).doesNotHaveDuplicates();
    }

    @Test
    void aDerivedKeyThatRepeatsIsAnError() {
        Factory constant = Factory.of("code INT")
                .withDefault("code", Values.derived(row -> 1))
                .withKey("code");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> LocalRows.of(constant, 2))
                .withMessageContaining("row 2: the unique values of code");
    }

    @Test
    void aSequenceNeverWraps() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> LocalRows.draw("TINYINT", Values.sequence(120), 9))
                .withMessage("Column x (TINYINT) has a sequence that runs out after 8 rows, but 9 are needed.");
    }

    @Test
    void idColumnsDoNotRepeatEvenIfNoKeyIsDeclared() {
        List<Row> rows = LocalRows.of(Factory.of("payment_id INT, order_key STRING"), 50_000);

        assertThat(Set.copyOf(column(rows, 0))).hasSize(50_000);
        assertThat(Set.copyOf(column(rows, 1))).hasSize(50_000);
    }
}
