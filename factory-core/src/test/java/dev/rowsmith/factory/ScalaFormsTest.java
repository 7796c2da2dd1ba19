package dev.rowsmith.factory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import scala.jdk.javaapi.CollectionConverters;

/** The forms that spare Scala callers backticks and conversions. */
class ScalaFormsTest {
    private static final Factory USERS =
            Factory.of("plan STRING, tags ARRAY<INT>").withTrait("paying", RowSpec.of("plan", "PRO"));

    @Test
    void keywordsHaveAnotherName() {
        assertThat(LocalRows.of(USERS, USERS.traits("paying")))
                .isEqualTo(LocalRows.of(USERS, RowSpec.with("plan", "PRO")));
    }

    @Test
    void aSpecCopiesScalaCollections() {
        List<Integer> tags = new ArrayList<>(List.of(1));
        RowSpec spec = RowSpec.of(CollectionConverters.asScala(Map.of("tags", CollectionConverters.asScala(tags))));
        tags.add(2);

        assertThat(LocalRows.column(LocalRows.of(USERS, spec), 1)).containsExactly(List.of(1));
    }

    @Test
    void weightsComeFromAScalaMap() {
        Values plans = Values.weighted(CollectionConverters.asScala(Map.of("FREE", 0, "PRO", 0.5)));

        assertThat(LocalRows.draw("STRING", plans, 10)).containsOnly("PRO");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Values.weighted(CollectionConverters.asScala(Map.of("FREE", "many"))))
                .withMessage("The weight of FREE is many, not a number.");
    }
}
