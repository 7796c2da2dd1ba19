package dev.rowsmith.engine.internal.files;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The schemes that are redirected, and the Hadoop settings and classes that belong to them. */
public final class Schemes {
    /** The schemes of one family reach the same files in production, so they do here. */
    private static final Map<String, String> FAMILIES = new TreeMap<>(Map.of(
            "s3", "s3", "s3a", "s3", "s3n", "s3", "gs", "gs", "abfs", "abfs", "abfss", "abfs", "wasb", "wasb", "wasbs",
            "wasb", "hdfs", "hdfs", "dbfs", "dbfs"));

    private static final Pattern OF_A_STORE = Pattern.compile("(?:fs\\.(?:AbstractFileSystem\\.)?(?:azure|"
            + String.join("|", FAMILIES.keySet())
            + ")|dfs|google|mapreduce\\.outputcommitter\\.factory|(?:spark\\.)?delta\\.logStore)\\..+");

    static final List<String> CONNECTORS = List.of(
            "org.apache.hadoop.fs.s3a.S3AFileSystem",
            "com.amazon.ws.emr.hadoop.fs.EmrFileSystem",
            "org.apache.hadoop.fs.gs.GoogleHadoopFileSystem",
            "com.google.cloud.hadoop.fs.gcs.GoogleHadoopFileSystem",
            "org.apache.hadoop.fs.azurebfs.AzureBlobFileSystem",
            "org.apache.hadoop.fs.azurebfs.SecureAzureBlobFileSystem",
            "org.apache.hadoop.fs.azure.NativeAzureFileSystem",
            "org.apache.hadoop.fs.azure.NativeAzureFileSystem$Secure",
            "org.apache.hadoop.hdfs.DistributedFileSystem");

    static final List<String> CONNECTORS_FOR_FILE_CONTEXT = List.of(
            "org.apache.hadoop.fs.s3a.S3A",
            "org.apache.hadoop.fs.gs.Gs",
            "com.google.cloud.hadoop.fs.gcs.GoogleHadoopFS",
            "org.apache.hadoop.fs.azurebfs.Abfs",
            "org.apache.hadoop.fs.azurebfs.Abfss",
            "org.apache.hadoop.fs.azure.Wasb",
            "org.apache.hadoop.fs.azure.Wasbs",
            "org.apache.hadoop.fs.Hdfs");

    /** By Hadoop's defaults these commit an RDD's files, and they work with their own connector alone. */
    static final List<String> COMMITTERS = List.of(
            "org.apache.hadoop.fs.s3a.commit.S3ACommitterFactory",
            "org.apache.hadoop.fs.azurebfs.commit.AzureManifestCommitterFactory");

    static final String COMMITTER_OF_SCHEME = "mapreduce.outputcommitter.factory.scheme.";

    static final String LOCAL_COMMITTER = "org.apache.hadoop.mapreduce.lib.output.FileOutputCommitterFactory";

    /** What makes a session's queries use {@link StoreFileSystem}, on any thread. */
    static final Map<String, String> SETTINGS = settings();

    private Schemes() {}

    /** Whether a setting describes a store of production, for which the test's files stand in. */
    public static boolean configuresAStore(String key) {
        return OF_A_STORE.matcher(key).matches();
    }

    static Set<String> all() {
        return FAMILIES.keySet();
    }

    /** Empty for a scheme that is not redirected. */
    static Optional<String> familyOf(@Nullable String scheme) {
        return Optional.ofNullable(scheme).map(name -> FAMILIES.get(name.toLowerCase(Locale.ROOT)));
    }

    private static Map<String, String> settings() {
        String own = Schemes.class.getPackageName();
        Map<String, String> settings = new HashMap<>();
        for (String scheme : FAMILIES.keySet()) {
            settings.put("fs." + scheme + ".impl", own + ".StoreFileSystem");
            settings.put("fs.AbstractFileSystem." + scheme + ".impl", own + ".StoreFileContext");
            // Hadoop's cache has one file system for each bucket, whichever test asks.
            settings.put("fs." + scheme + ".impl.disable.cache", "true");
            settings.put(COMMITTER_OF_SCHEME + scheme, LOCAL_COMMITTER);
        }
        return Map.copyOf(settings);
    }
}
