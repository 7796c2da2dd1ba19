package dev.rowsmith.factory;

import static dev.rowsmith.factory.RowSpec.defaults;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class SpecLimitsTest {
    private static final Factory STAFF =
            Factory.of("id INT, boss INT").named("staff").withSelfReference("boss");
    private static final RowSpec THOUSAND =
            defaults().withChildren(STAFF, defaults().times(999));

    @Test
    void childrenCountHoweverTheyAreMultiplied() {
        RowSpec half = THOUSAND.times(501);
        Stream<ThrowingCallable> tooMany = Stream.of(
                () -> defaults().times(10_000).withChildren(STAFF, defaults().times(10_000)),
                () -> THOUSAND.times(1001),
                () -> half.andEach("id", 1, 2),
                () -> half.and(THOUSAND),
                () -> half.withChildren(STAFF, defaults().times(999)),
                () -> defaults().withChildren(STAFF, half, half),
                () -> defaults().times(101).withChildren(STAFF, THOUSAND.times(10)),
                () -> STAFF.withTrait("big", half).trait("big").times(2),
                () -> RowSpec.requests(List.of(half, half)),
                () -> Scenario.of(STAFF, half).and(STAFF, half));

        tooMany.forEach(call ->
                assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining("at most 1000000 rows"));
        assertThat(RowSpec.sizeOf(List.of(THOUSAND.times(1000))).rows()).isEqualTo(1_000_000);
    }

    @Test
    void nestingHasALimit() {
        RowSpec deepest = Stream.iterate(defaults(), child -> defaults().withChildren(STAFF, child))
                .skip(500)
                .findFirst()
                .orElseThrow();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> defaults().withChildren(STAFF, deepest))
                .withMessageContaining("at most 500 levels");
    }
}
