package dev.rowsmith.engine.internal.settings;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;

/** What the user asks of Spark: settings from the run's file and from test classes, and the choice of profile. */
public record SparkSettings(Map<String, String> values, boolean stock) {
    private static final String DEFAULT_FILE = "spark-test.properties";

    public SparkSettings {
        values = Map.copyOf(values);
    }

    public static SparkSettings ofRun(Settings settings) {
        String profile = settings.get("rowsmith.profile").orElse("small");
        boolean stock =
                Settings.oneOf("rowsmith.profile", profile, "small", "stock").equals("stock");
        Optional<String> named = settings.get("rowsmith.conf", "SPARK_TEST_CONF");
        String file = named.orElse(DEFAULT_FILE);
        try {
            Optional<String> text = read(file);
            if (text.isEmpty() && named.isPresent()) {
                throw new SetUpException(
                        "rowsmith.conf names " + file + ", which is neither a file nor on the classpath.");
            }
            return new SparkSettings(parse(text.orElse("")), stock);
        } catch (IOException e) {
            throw new SetUpException("Cannot read the Spark settings in " + file, e);
        }
    }

    /** Adds {@code key=value} pairs, which win over earlier ones. */
    public SparkSettings with(List<String> pairs, String origin) {
        Map<String, String> merged = new TreeMap<>(values);
        for (int i = 0; i < pairs.size(); i++) {
            String[] pair = pairs.get(i).split("=", 2);
            if (pair.length < 2 || pair[0].isBlank()) {
                // The entry itself is not shown, since it may hold a secret.
                throw new SetUpException(
                        "Entry " + (i + 1) + " of conf on " + origin + " is not of the form key=value.");
            }
            merged.put(pair[0].strip(), pair[1].strip());
        }
        return new SparkSettings(merged, stock);
    }

    /** The values that are not in {@code part}. */
    public Map<String, String> without(SparkSettings part) {
        Map<String, String> rest = new TreeMap<>(values);
        rest.keySet().removeAll(part.values.keySet());
        return rest;
    }

    @Override
    public String toString() {
        return "SparkSettings" + values.keySet();
    }

    private static Optional<String> read(String file) throws IOException {
        if (Files.isRegularFile(Path.of(file))) {
            return Optional.of(Files.readString(Path.of(file)));
        }
        URL resource = Thread.currentThread().getContextClassLoader().getResource(file);
        if (resource == null) {
            return Optional.empty();
        }
        try (InputStream in = resource.openStream()) {
            return Optional.of(new String(in.readAllBytes(), StandardCharsets.UTF_8));
        }
    }

    private static Map<String, String> parse(String text) throws IOException {
        Properties properties = new Properties();
        // A byte-order mark would become part of the first key, and Spark silently accepts unknown keys.
        properties.load(new StringReader(text.replaceFirst("^\\uFEFF", "")));
        Map<String, String> values = new TreeMap<>();
        properties
                .stringPropertyNames()
                .forEach(key -> values.put(key, properties.getProperty(key).strip()));
        return values;
    }
}
