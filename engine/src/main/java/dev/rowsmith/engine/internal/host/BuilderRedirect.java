package dev.rowsmith.engine.internal.host;

import dev.rowsmith.engine.internal.settings.SetUpException;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSession$;
import org.apache.spark.sql.SparkSessionBuilder;
import org.apache.spark.sql.SparkSessionCompanion;
import org.apache.spark.sql.SparkSessionExtensions;
import scala.Function1;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.BoxedUnit;

/**
 * Makes {@code SparkSession.builder().getOrCreate()} return the running test's session. Left alone, Spark returns
 * Classic whenever that is on the classpath, and the thin client opens a session that no test controls.
 */
public final class BuilderRedirect extends SparkSessionCompanion {
    private static final byte BOTH_INITIALISED = 0b11;
    private static boolean installed;

    private final List<String> implementations;
    private final Supplier<Optional<SparkSession>> testSession;

    private BuilderRedirect(List<String> implementations, Supplier<Optional<SparkSession>> testSession) {
        this.implementations = implementations;
        this.testSession = testSession;
    }

    /**
     * Spark has no hook for this, so the two lazy values that its builder delegates to are filled in ahead of it. In a
     * Spark laid out otherwise nothing is redirected, and the guard fails the tests that get the wrong engine.
     */
    public static synchronized void install(Supplier<Optional<SparkSession>> testSession) {
        if (installed) {
            return;
        }
        installed = true;
        Class<?> owner = SparkSession$.class;
        String prefix = owner.getName().replace('.', '$') + "$";
        try {
            Field classic = owner.getDeclaredField(prefix + "CLASSIC_COMPANION");
            Field connect = owner.getDeclaredField(prefix + "CONNECT_COMPANION");
            Field initialised = owner.getDeclaredField("bitmap$0");
            long lazyValues = Arrays.stream(owner.getDeclaredMethods())
                    .filter(method -> method.getName().endsWith("$lzycompute"))
                    .count();
            if (lazyValues == 2) {
                Field.setAccessible(new Field[] {classic, connect, initialised}, true);
                classic.set(SparkSession$.MODULE$, new BuilderRedirect(List.of("classic", "connect"), testSession));
                connect.set(SparkSession$.MODULE$, new BuilderRedirect(List.of("connect"), testSession));
                initialised.setByte(SparkSession$.MODULE$, BOTH_INITIALISED);
            }
        } catch (NoSuchFieldException | IllegalAccessException e) {
            // Laid out otherwise.
        }
    }

    @Override
    public Option<SparkSession> tryCastToImplementation(SparkSession session) {
        return original().tryCastToImplementation(session);
    }

    @Override
    public SparkSessionBuilder builder() {
        return testSession
                .get()
                .<SparkSessionBuilder>map(TestSessionBuilder::new)
                .orElseGet(() -> original().builder());
    }

    /** What Spark would have chosen: the first implementation that is on the classpath. */
    private SparkSessionCompanion original() {
        for (String implementation : implementations) {
            try {
                return (SparkSessionCompanion)
                        Class.forName("org.apache.spark.sql." + implementation + ".SparkSession$")
                                .getField("MODULE$")
                                .get(null);
            } catch (ReflectiveOperationException e) {
                // Try the next.
            }
        }
        throw new IllegalStateException("The classpath has no Spark for " + String.join(" or ", implementations));
    }

    private static final class TestSessionBuilder extends SparkSessionBuilder {
        private final SparkSession session;

        TestSessionBuilder(SparkSession session) {
            this.session = session;
        }

        /** Drops the options that say where and how to host Spark, which is now Rowsmith's choice. */
        @Override
        public boolean handleBuilderConfig(String key, String value) {
            return key.matches("spark\\.(master|remote|local\\.dir|sql\\.warehouse\\.dir)"
                    + "|spark\\.(app|ui|driver|executor|connect|api)\\..*");
        }

        @Override
        public SparkSessionBuilder withExtensions(Function1<SparkSessionExtensions, BoxedUnit> extensions) {
            throw new SetUpException("withExtensions cannot apply to a session that is already"
                    + " running. Name the class instead: @SparkTest(conf = \"spark.sql.extensions=...\")");
        }

        @Override
        public SparkSessionBuilder sparkContext(SparkContext context) {
            return this;
        }

        @Override
        public SparkSession getOrCreate() {
            return configured(session);
        }

        @Override
        public SparkSession create() {
            return configured(session.newSession());
        }

        private SparkSession configured(SparkSession spark) {
            Map<String, String> options = CollectionConverters.asJava(options());
            options.forEach((key, value) -> SessionSettings.apply(spark, key, value));
            return spark;
        }
    }
}
