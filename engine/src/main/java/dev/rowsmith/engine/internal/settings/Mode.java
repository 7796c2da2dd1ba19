package dev.rowsmith.engine.internal.settings;

import java.time.Duration;
import java.util.Locale;
import java.util.Optional;

/** Which engines a run uses. */
public enum Mode {
    LOCAL,
    CONNECT,
    BOTH;

    public static Mode of(Settings settings) {
        return settings.get("rowsmith.mode", "SPARK_TEST_MODE")
                .map(text -> Settings.oneOf("SPARK_TEST_MODE (rowsmith.mode)", text, "local", "connect", "both"))
                .map(choice -> valueOf(choice.toUpperCase(Locale.ROOT)))
                .orElseGet(() -> remote(settings).isPresent() || warm(settings) ? CONNECT : LOCAL);
    }

    /** The URL of the user's own Connect server. It may hold a token. */
    public static Optional<String> remote(Settings settings) {
        return settings.get("rowsmith.remote", "SPARK_REMOTE");
    }

    /** How long a remote or warm server is waited for. */
    public static Duration serverTimeout(Settings settings) {
        return settings.seconds("rowsmith.remote.timeout", 120);
    }

    public static boolean warm(Settings settings) {
        return settings.flag("rowsmith.warm", "SPARK_TEST_WARM");
    }

    public boolean onClassic() {
        return this != CONNECT;
    }

    public boolean onConnect() {
        return this != LOCAL;
    }
}
