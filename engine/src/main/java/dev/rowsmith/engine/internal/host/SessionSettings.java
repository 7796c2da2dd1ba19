package dev.rowsmith.engine.internal.host;

import dev.rowsmith.engine.internal.settings.SetUpException;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.SparkSession;

/** Applies a setting to a running session, or says why it cannot apply. */
final class SessionSettings {
    private SessionSettings() {}

    static void apply(SparkSession spark, String key, String value) {
        try {
            spark.conf().set(key, value);
        } catch (Exception e) {
            if (!isRefusalOfStatic(e)) {
                throw new SetUpException("Cannot set " + key + ": " + e.getMessage(), e);
            }
            if (!holds(key, spark.conf().get(key, ""), value)) {
                // No value is shown, since it may be a secret.
                throw new SetUpException("The static Spark setting " + key + " cannot apply: Spark is"
                        + " already running with another value. For a remote server, set it there. Otherwise put it in"
                        + " @SparkTest(conf = ...) or spark-test.properties.");
            }
        }
    }

    private static boolean isRefusalOfStatic(Exception e) {
        return e instanceof SparkThrowable spark
                && spark.getCondition() != null
                && (spark.getCondition().startsWith("CANNOT_MODIFY")
                        || spark.getCondition().equals("_LEGACY_ERROR_TEMP_3050"));
    }

    private static boolean holds(String key, String actual, String wanted) {
        return key.equals("spark.sql.extensions") ? items(actual).containsAll(items(wanted)) : actual.equals(wanted);
    }

    private static List<String> items(String list) {
        return Arrays.stream(list.split(",")).map(String::strip).toList();
    }
}
