package dev.rowsmith.junit;

import dev.rowsmith.engine.internal.settings.Mode;
import dev.rowsmith.engine.internal.settings.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;

/** The kind of Spark that a test runs on. A {@link SparkTest} method may take it as a parameter. */
public enum Engine {
    /** Spark Classic: the driver is in the test JVM. */
    CLASSIC("Classic"),
    /** Spark Connect: plans and rows cross a gRPC connection. */
    CONNECT("Connect");

    private static final Namespace NAMESPACE = Namespace.create(Engine.class);

    private final String label;

    Engine(String label) {
        this.label = label;
    }

    /** The engines of this run, in the order that they run in. */
    static List<Engine> planned(ExtensionContext context) {
        Mode mode = Mode.of(Settings.of(context::getConfigurationParameter));
        return Arrays.stream(values())
                .filter(engine -> engine == CLASSIC ? mode.onClassic() : mode.onConnect())
                .toList();
    }

    /** Empty for a {@link SparkTest} class itself, which spans all engines; present for all that is inside it. */
    static Optional<Engine> of(ExtensionContext context) {
        return Optional.ofNullable(context.getStore(NAMESPACE).get(Engine.class, Engine.class));
    }

    void assignTo(ExtensionContext invocation) {
        invocation.getStore(NAMESPACE).put(Engine.class, this);
    }

    /** Returns "Classic" or "Connect", the name that reports use. */
    @Override
    public String toString() {
        return label;
    }
}
