package dev.rowsmith.maven.jvm;

import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The options that a JVM gets for Spark tests, apart from those of the archive. */
public final class JvmOptions {
    private static final Pattern OPENS = Pattern.compile("--add-opens=([\\w.]+/[\\w.]+)=ALL-UNNAMED");

    // Arrow needs the first, and java.sql.Date the second. The thin client has no launcher to ask.
    private static final List<String> OPENS_OF_THE_CLIENT =
            List.of("java.base/java.nio", "java.base/sun.util.calendar");

    private static final int FIRST_JAVA_THAT_WARNS_OF_UNSAFE = 24;

    // A file of options may name a collector too, and a JVM that is given two does not start.
    private static final Pattern MAY_CHOOSE_COLLECTOR =
            Pattern.compile("-XX:[+-]Use\\w+GC|-XX:(VMOptionsFile|Flags)=|-XX:\\+AggressiveHeap|(^|[\\s\"'])@[^{]");

    private JvmOptions() {}

    /** Opens the packages that {@code spark-submit} of the Spark on this classpath opens. Hive's are among them. */
    public static List<String> access(Jdk jdk, List<Path> classpath) throws IOException {
        List<String> options = new ArrayList<>();
        jdk.existing(packagesToOpen(classpath)).forEach(name -> options.add("--add-opens=" + name + "=ALL-UNNAMED"));
        if (jdk.feature() >= FIRST_JAVA_THAT_WARNS_OF_UNSAFE) {
            options.addAll(List.of("--sun-misc-unsafe-memory-access=allow", "--enable-native-access=ALL-UNNAMED"));
        }
        return options;
    }

    /** Leaves the optimising compiler out. Small tests end before it pays, and large jobs take several times as long. */
    public static List<String> quickCompilerOnly() {
        // Without the optimising compiler, the JVM would choose a code cache that Spark outgrows.
        return List.of("-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=256m");
    }

    /**
     * Suits the collector to a JVM whose pauses nobody minds, and spares it the collections that loading Spark sets off.
     *
     * @param usersOptions all else that the JVM is given, as one text
     */
    public static List<String> collector(String usersOptions) {
        List<String> options = new ArrayList<>(List.of("-XX:MetaspaceSize=256m"));
        if (!MAY_CHOOSE_COLLECTOR.matcher(usersOptions).find()) {
            options.add("-XX:+UseParallelGC");
        }
        return options;
    }

    private static List<String> packagesToOpen(List<Path> classpath) throws IOException {
        List<Path> launcher = classpath.stream()
                .filter(entry -> String.valueOf(entry.getFileName()).startsWith("spark-launcher_"))
                .toList();
        if (launcher.isEmpty()) {
            return OPENS_OF_THE_CLIENT;
        }
        try (URLClassLoader loader = Classpaths.isolatedLoader(launcher)) {
            Object options = loader.loadClass("org.apache.spark.launcher.JavaModuleOptions")
                    .getMethod("defaultModuleOptions")
                    .invoke(null);
            return OPENS.matcher(String.valueOf(options))
                    .results()
                    .map(option -> option.group(1))
                    .toList();
        } catch (ReflectiveOperationException e) {
            throw new IOException("Cannot read Spark's JVM options from " + launcher.get(0), e);
        }
    }
}
