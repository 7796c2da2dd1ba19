package dev.rowsmith.engine.internal.host;

import dev.rowsmith.engine.internal.settings.SetUpException;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkBuildInfo;

/** The versions of the engines that this JVM has used. */
public final class SparkVersions {
    private static final Map<String, String> SEEN = new ConcurrentHashMap<>();

    private SparkVersions() {}

    /** Has the keys "Classic", "Connect client" and "Connect server", as far as they were used. */
    public static Map<String, String> seen() {
        return new TreeMap<>(SEEN);
    }

    static void sawClassic() {
        SEEN.put("Classic", SparkBuildInfo.spark_version());
    }

    static void sawLocalServer() {
        sawServer(SparkBuildInfo.spark_version());
    }

    static void sawRemoteServer(String address, String version, boolean allowMismatch) {
        sawServer(version);
        String client = SparkBuildInfo.spark_version();
        if (!allowMismatch && !majorMinor(client).equals(majorMinor(version))) {
            throw new SetUpException("The Spark Connect client is " + client + " and the server at "
                    + address + " is " + version + ". Use the client of the server's version, or set"
                    + " rowsmith.remote.allowVersionMismatch=true.");
        }
    }

    private static void sawServer(String version) {
        SEEN.put("Connect client", SparkBuildInfo.spark_version());
        SEEN.put("Connect server", version);
    }

    private static String majorMinor(String version) {
        return version.replaceFirst("^(\\d+\\.\\d+).*", "$1");
    }
}
