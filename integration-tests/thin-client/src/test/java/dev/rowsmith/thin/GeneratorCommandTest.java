package dev.rowsmith.thin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsmith.generator.GenerateClass;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The class generator as its own process, where it has to open a session itself. */
class GeneratorCommandTest {
    private static final String THIN = System.getProperty("java.class.path");

    @TempDir
    Path folder;

    @Test
    void readsASchemaThroughAServerAndOnClassic() throws Exception {
        String parquet = folder.resolve("data").toString();
        try (Server server = Server.start(folder);
                SparkSession spark = SparkSession.builder().remote(server.url()).create()) {
            spark.sql("SELECT DATE '2024-03-01' AS paid_on").write().parquet(parquet);

            assertThat(generate(THIN, Map.of("SPARK_REMOTE", server.url()), "--parquet=" + parquet, "--class=Remote"))
                    .doesNotContain(Server.TOKEN);
        }
        generate(Server.classpath() + File.pathSeparator + THIN, Map.of(), "--parquet=" + parquet, "--class=Local");

        assertThat(folder.resolve("Remote.java")).content().contains("paidOn(@Nullable LocalDate");
        assertThat(folder.resolve("Local.java")).content().contains("paidOn(@Nullable LocalDate");
        assertThat(folder).isDirectoryNotContaining("glob:**/{spark-warehouse,metastore_db}");
    }

    @Test
    void aBadUrlIsReportedWithoutItsToken() throws Exception {
        Map<String, String> remote =
                Map.of("SPARK_REMOTE", "sc://localhost:" + Server.freePort() + "/path;token=" + Server.TOKEN);

        assertThat(generate(THIN, remote, "--table=payments", "--class=Payments"))
                .contains("No Spark Connect server answers at SPARK_REMOTE")
                .doesNotContain(Server.TOKEN);
    }

    private String generate(String classpath, Map<String, String> environment, String source, String name)
            throws InterruptedException {
        List<String> arguments = List.of(Jvm.OPEN_NIO, GenerateClass.class.getName(), source, name, "--out=" + folder);
        return Jvm.start(folder, classpath, environment, arguments).finish();
    }
}
