package dev.rowsmith.thin;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SetUpMistakesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SPARK_TEST_MODE | local                                  | Add the dependency org.apache.spark:spark-sql_2.13
            SPARK_TEST_MODE | connect                                | org.apache.spark:spark-connect_2.13, or set SPARK_REMOTE
            SPARK_REMOTE    | localhost:15002/;token=s3cret          | is not a Spark Connect URL
            SPARK_REMOTE    | sc://local host/;token=s3cret          | is not a Spark Connect URL
            SPARK_REMOTE    | sc://localhost/;session_id=00112233-4455-6677-8899-aabbccddeeff | all tests would share one session
            """)
    void onTheThinClient(String variable, String value, String advice) throws InterruptedException {
        String output = Suite.start(folder, Samples.Trivial.class, Map.of(variable, value))
                .finish();

        assertThat(Suite.results(output)).singleElement().asString().contains(advice);
        assertThat(output).doesNotContain("s3cret");
    }

    @Test
    void withoutTheJvmOption() throws Exception {
        Map<String, String> remote = Map.of("SPARK_REMOTE", "sc://localhost:" + Server.freePort());

        assertThat(Suite.results(Suite.start(folder, Samples.Trivial.class, Suite.THIN, remote, List.of())
                        .finish()))
                .singleElement()
                .asString()
                .contains("needs the JVM option --add-opens=java.base/java.nio=ALL-UNNAMED");
    }

    @Test
    void withoutTheJvmOptionForDates() throws Exception {
        assertThat(Suite.start(folder, Samples.CollectsADate.class, classic(), Map.of(), List.of())
                        .finish())
                .contains(
                        "FAILED [Classic] Spark needs the JVM option --add-opens=java.base/sun.util.calendar=ALL-UNNAMED");
    }

    @Test
    void withClassicAlone() throws Exception {
        String output = Suite.start(
                        folder, Samples.Trivial.class, classic(), Map.of("SPARK_TEST_MODE", "both"), List.of())
                .finish();

        assertThat(Suite.results(output))
                .satisfiesExactly(
                        classic -> assertThat(classic).isEqualTo("PASSED"),
                        connect -> assertThat(connect).startsWith("FAILED [Connect] No Spark Connect server is on"));
        assertThat(output).doesNotContain("INFO", "WARN");
    }

    @Test
    void aLoggingConfigurationOfTheUsersIsRespected(@TempDir Path resources) throws Exception {
        Files.writeString(resources.resolve("log4j2-test.properties"), """
                rootLogger.level = info
                rootLogger.appenderRef.out.ref = out
                appender.out.type = Console
                appender.out.name = out
                appender.out.layout.type = PatternLayout
                appender.out.layout.pattern = mine: %m%n
                """);
        String classpath = resources + File.pathSeparator + classic();

        assertThat(Suite.start(folder, Samples.Trivial.class, classpath, Map.of(), List.of())
                        .finish())
                .contains("mine: Running Spark version", "PASSED");
    }

    private static String classic() throws IOException {
        return Arrays.stream((Server.classpath() + File.pathSeparator + Suite.THIN).split(File.pathSeparator))
                .filter(entry -> !new File(entry).getName().startsWith("spark-connect"))
                .collect(joining(File.pathSeparator));
    }
}
