package dev.rowsmith.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsmith.junit.Outcome;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated
class ReadmeTest {
    @Test
    void theFirstExamplePassesWithoutTheClusterGuard() {
        run(Map.of("rowsmith.clusterGuard", "false")).assertAllPassed(2);
    }

    @Test
    void theClusterGuardFailsIt() {
        // snippet: readme-bug-message
        String start = """
                This test passes here, but can fail on a cluster: it depends on which row comes first in dropDuplicates(id)
                  at dev.rowsmith.docs.OrderStatusTest.keepsTheLatestStatus(OrderStatusTest.java:22)

                These rows tie:
                  id | hour | status
                   1 |   10 | SHIPPED
                   1 |    9 | OPEN

                Here it gives:
                  id | hour | status
                   1 |   10 | SHIPPED

                On a cluster it may give:
                  id | hour | status
                   1 |    9 | OPEN
                """;
        // end snippet

        assertThat(run(Map.of()).messages())
                .hasSize(2)
                .allSatisfy(each -> assertThat(each).contains("] " + start));
    }

    private static Outcome run(Map<String, String> settings) {
        Map<String, String> all = new HashMap<>(settings);
        all.put("junit.jupiter.conditions.deactivate", "org.junit.*DisabledCondition");
        return Outcome.of(all, OrderStatusTest.class);
    }
}
