package dev.rowsmith.engine.internal.catalog;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** The unique name under which the shared catalog stores each schema of one test. */
final class StoredNames {
    static final String SESSION_CATALOG = "spark_catalog";
    private static final Pattern STORED = Pattern.compile("rowsmith_[0-9a-f]{12}_.*");
    private static final int LONGEST_READABLE_PART = 64;

    private record Schema(String catalog, String name) {
        Schema {
            name = name.toLowerCase(Locale.ROOT);
        }
    }

    private final Map<Schema, String> stored = new ConcurrentHashMap<>();
    private volatile boolean released;

    /** Whether this is the stored name of any test's schema. */
    static boolean isStoredName(String name) {
        return STORED.matcher(name).matches();
    }

    /** Gives the schema a stored name, unless it has one. */
    void claim(String catalog, String name) {
        if (!released) {
            stored.computeIfAbsent(new Schema(catalog, name), StoredNames::unique);
        }
    }

    Optional<String> find(String catalog, String name) {
        return Optional.ofNullable(stored.get(new Schema(catalog, name)));
    }

    /** The names of the schemas that were claimed in a catalog, dropped ones too. */
    List<String> namesIn(String catalog) {
        return stored.keySet().stream()
                .filter(schema -> schema.catalog.equals(catalog))
                .map(Schema::name)
                .sorted()
                .toList();
    }

    /** For a schema of {@code spark_catalog}. One that is not the test's own keeps its name. */
    String stored(String shown) {
        return find(SESSION_CATALOG, shown).orElse(shown);
    }

    /** The reverse of {@link #stored}. */
    String shown(String storedName) {
        return namesIn(SESSION_CATALOG).stream()
                .filter(name -> stored(name).equals(storedName))
                .findFirst()
                .orElse(storedName);
    }

    /** From now on all names mean what they mean to everyone, for a suite that keeps the session. */
    void release() {
        released = true;
        stored.clear();
    }

    // The readable part is for the messages of Spark and Delta that show the stored name.
    private static String unique(Schema schema) {
        String readable = (schema.catalog.equals(SESSION_CATALOG) ? schema.name : schema.catalog + "_" + schema.name)
                .toLowerCase(Locale.ROOT)
                .replaceAll("\\W", "_");
        String uuid = UUID.randomUUID().toString();
        return "rowsmith_" + uuid.substring(uuid.lastIndexOf('-') + 1) + "_"
                + readable.substring(0, Math.min(readable.length(), LONGEST_READABLE_PART));
    }
}
