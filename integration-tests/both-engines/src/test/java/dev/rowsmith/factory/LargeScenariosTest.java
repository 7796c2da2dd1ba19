package dev.rowsmith.factory;

import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;
import static dev.rowsmith.factory.RowSpec.defaults;
import static dev.rowsmith.factory.RowSpec.with;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.rowsmith.junit.SparkTest;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each way in which a row finds its parent by a shared column, on more rows than a test usually has. */
@SparkTest
class LargeScenariosTest {
    private static final int ROWS = 2_000;
    private static final Factory SHOPS = Factory.of("id INT, region INT").named("shops");
    private static final Factory SALES = Factory.of("shop_id INT, region BIGINT")
            .named("sales")
            .withForeignKey(ForeignKey.to(SHOPS, "shop_id").sharing("region"));
    private static final RowSpec UP = with("region", Values.sequence(1)).times(ROWS);
    private static final RowSpec DOWN =
            with("region", Values.sequence(ROWS, -1)).times(ROWS);

    @Test
    void rowsFindTheGivenParentThatAgrees() {
        Tables tables = Scenario.of(SHOPS, UP).and(SALES, DOWN).tables();

        assertThatFrame(tables.get(SALES).filter("shop_id = region")).hasCount(ROWS);
        assertThatFrame(tables.get(SHOPS)).hasCount(ROWS);
    }

    @Test
    void rowsFindTheParentThatAgreesAmongThoseWithARepeatedKey() {
        Scenario shops = Scenario.of(SHOPS, UP.and("id", 1));

        assertThatFrame(shops.and(SALES, DOWN.and("shop_id", 1)).tables().get(SHOPS))
                .hasCount(ROWS);
        assertThatIllegalArgumentException()
                .isThrownBy(() ->
                        shops.and(SALES, with("shop_id", 1).and("region", 0)).tables())
                .withMessageContaining("has region 0, but its parent, shops row 1, has 1");
    }

    @Test
    void oneToOneRowsGetAParentEachThoughTheirSharedValuesRepeat() {
        Factory tills = SALES.withUnique("shop_id");
        Tables tables = tills.related(with(
                        "region",
                        Values.cycle(
                                Stream.iterate(1, n -> n + 1).limit(ROWS / 2).toArray()))
                .times(ROWS));

        assertThatFrame(tables.get(tills).join(tables.get(SHOPS), "region").filter("shop_id = id"))
                .hasCount(ROWS)
                .hasUniqueKey("shop_id");
    }

    @Test
    void childrenNestToTheLimitAndParentsAreNotAddedWithoutEnd() {
        Factory staff = Factory.of("id INT, boss INT").named("staff").withSelfReference("boss");
        RowSpec chain = Stream.iterate(defaults(), child -> defaults().withChildren(staff, child))
                .skip(500)
                .findFirst()
                .orElseThrow();
        Factory endless = staff.withDefault("boss", Values.derived(row -> row.get(Field.of("id", Integer.class)) + 1));

        assertThatFrame(staff.related(chain).get(staff).filter("boss = id - 1")).hasCount(500);
        assertThatIllegalArgumentException().isThrownBy(endless::related).withMessageContaining("500 generations");
    }
}
