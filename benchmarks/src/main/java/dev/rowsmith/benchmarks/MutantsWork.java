package dev.rowsmith.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rowsmith.engine.SparkRun;
import dev.rowsmith.engine.TestFramework;
import dev.rowsmith.factory.RowSpec;
import dev.rowsmith.factory.Tables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;

/**
 * Times the mutants of {@link WholesaleQueries}, and counts the survivors that get rows. Each test checks that its query
 * gives what it gave the first time. The property {@code bench.queries} picks some of them by number.
 */
class MutantsWork {
    static final String FIGURE = "mutants: ";
    /** The shapes over few tables, whose filters let default lines through, so that most mutants need a rerun. */
    private static final List<Integer> WITH_MANY_LINES = List.of(1, 4, 6, 14);

    private final Map<List<Integer>, List<Row>> expected = new HashMap<>();

    private record Timing(double testMillis, double closeMillis) {}

    @Test
    void mutants() throws IOException {
        List<Integer> queries = Optional.ofNullable(System.getProperty("bench.queries"))
                .map(numbers -> Stream.of(numbers.split(",", -1)).map(Integer::valueOf))
                .orElseGet(() ->
                        IntStream.rangeClosed(1, WholesaleQueries.ALL.size()).boxed())
                .toList();
        measure(queries, 1, true);
        measure(WITH_MANY_LINES.stream().filter(queries::contains).toList(), 400, false);
    }

    private void measure(List<Integer> queries, int lines, boolean search) throws IOException {
        if (queries.isEmpty()) {
            return;
        }
        Path folder = Path.of("target", "mutants-" + lines);
        Map<String, String> plain = Map.of("rowsmith.reports.dir", folder.toString());
        time(queries, lines, plain);
        time(queries, lines, plain);
        double own = time(queries, lines, plain).testMillis();
        Map<String, String> mutating = new HashMap<>(plain);
        mutating.putAll(Map.of("rowsmith.mutate", "true", "rowsmith.mutate.search", Boolean.toString(search)));
        Timing all = time(queries, lines, mutating);

        List<JsonNode> mutants = new ObjectMapper()
                .readTree(folder.resolve("rowsmith-mutants.json").toFile())
                .findParents("mutatorName");
        long survivors = mutants.stream()
                .filter(each -> each.get("status").asText().equals("Survived"))
                .count();
        long withRows = mutants.stream().filter(each -> each.has("missingRows")).count();
        String work = FIGURE + queries.size() + " queries on " + lines + (lines == 1 ? " line" : " lines");
        print("%s: %d mutants, %d survivors", work, mutants.size(), survivors);
        print(
                "%s: %.0f ms per mutant and test, %.0f ms per test alone",
                work, (all.testMillis() - own) / mutants.size(), own / queries.size());
        if (search) {
            print("%s: %d survivors get a killing row (%.1f%%)", work, withRows, 100.0 * withRows / survivors);
            print(
                    "%s: %.0f s for tests, mutants and search, of which the search %.0f s",
                    work, (all.testMillis() + all.closeMillis()) / 1000, all.closeMillis() / 1000);
        }
    }

    private Timing time(List<Integer> queries, int lines, Map<String, String> settings) {
        long start = System.nanoTime();
        long tested;
        try (SparkRun run = SparkRun.start(new TestFramework() {
            @Override
            public Optional<String> setting(String name) {
                return Optional.ofNullable(settings.get(name));
            }
        })) {
            for (int query : queries) {
                run.test("query " + query, test -> {
                    Tables tables =
                            WholesaleTables.LINES.related(RowSpec.defaults().times(lines));
                    List<Row> rows = test.views()
                            .sql(WholesaleQueries.ALL.get(query - 1), tables)
                            .collectAsList();
                    Assertions.assertEquals(expected.computeIfAbsent(List.of(query, lines), key -> rows), rows);
                });
            }
            tested = System.nanoTime();
        }
        return new Timing((tested - start) / 1e6, (System.nanoTime() - tested) / 1e6);
    }

    @SuppressWarnings("AnnotateFormatMethod") // The module does not have that annotation.
    private static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
