package dev.rowsmith.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DocSnippetsTest {
    private static final Path ROOT = Path.of("..", "..");
    private static final Snippets SAMPLE = new Snippets(List.of("""
            import a.Sum;
              // snippet: sum
              int sum =
                  1 + 2;
              // end snippet
              // snippet: output
              check(TEXT
                  1 of 3 rows differs
                    in column \\"id\\"TEXT);
              // end snippet
            """));

    @Test
    void everyBlockOfTheDocsIsBackedByATest() throws IOException {
        List<String> sources = new ArrayList<>();
        for (Path source : files("(integration-tests/)?[^/]+/(pom\\.xml|src/.*\\.(java|scala|xml))")) {
            sources.add(Files.readString(source));
        }
        List<String> faults = new ArrayList<>();
        for (Path page : files("(docs/.*|[^/]+)\\.md")) {
            faults.addAll(new Snippets(sources).faults(ROOT.relativize(page).toString(), Files.readString(page)));
        }

        assertThat(sources).isNotEmpty();
        assertThat(faults).isEmpty();
    }

    @Test
    void acceptsTheSameCodeWrappedAnotherWayAndOutputFromATextBlock() {
        assertThat(SAMPLE.faults("a.md", block("sum", "java", "import a.Sum;\nint sum = 1 + 2;")))
                .isEmpty();
        assertThat(SAMPLE.faults("a.md", block("output", "text", "1 of 3 rows differs\n  in column \"id\"")))
                .isEmpty();
    }

    @Test
    void reportsAJavaBlockWithNoMarker() {
        assertThat(SAMPLE.faults("a.md", "```sh\nmvn verify\n```\n```java\nint x;\n```\n"))
                .containsExactly("a.md:4: a java block needs <!-- snippet: NAME --> above it");
    }

    @Test
    void reportsAMarkerWithNoSource() {
        assertThat(SAMPLE.faults("a.md", block("su", "java", "int x;")))
                .containsExactly("a.md:1: no test source marks snippet su");
    }

    @Test
    void reportsCodeImportsAndOutputThatDiffer() {
        String page = block("sum", "java", "int sum = 1 + 3;")
                + block("sum", "java", "import b.Sum;\nint sum = 1 + 2;")
                + block("output", "text", "2 of 3 rows differs");

        assertThat(SAMPLE.faults("a.md", page)).hasSize(3).allMatch(fault -> fault.contains("differs from its source"));
    }

    private static String block(String name, String language, String body) {
        return "<!-- snippet: " + name + " -->\n```" + language + "\n" + body + "\n```\n";
    }

    private static List<Path> files(String pattern) throws IOException {
        try (Stream<Path> all = Files.walk(ROOT)) {
            return all.filter(path ->
                            ROOT.relativize(path).toString().replace('\\', '/').matches(pattern))
                    .toList();
        }
    }
}
