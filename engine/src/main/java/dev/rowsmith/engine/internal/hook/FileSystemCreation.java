package dev.rowsmith.engine.internal.hook;

import dev.rowsmith.engine.internal.settings.SetUpException;
import java.lang.ref.WeakReference;
import java.util.AbstractMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.tracing.TraceScope;
import org.apache.hadoop.tracing.Tracer;
import org.jspecify.annotations.Nullable;

/**
 * Makes Hadoop create a stand-in for some schemes, whichever class a configuration names for them. Hadoop tells its
 * tracer the scheme, and then looks the class's name up in a cache. So this tracer has that cache give the stand-in.
 */
public final class FileSystemCreation extends Tracer {
    /** The stand-in that this thread is about to create. */
    private static final ThreadLocal<@Nullable Class<?>> DUE = new ThreadLocal<>();

    private final Set<String> schemes;
    private final Class<?> standIn;
    private final Map<ClassLoader, Map<String, Object>> classesByLoader;

    FileSystemCreation(Set<String> schemes, Class<?> standIn, Map<ClassLoader, Map<String, Object>> classesByLoader) {
        super("rowsmith");
        this.schemes = schemes;
        this.standIn = standIn;
        this.classesByLoader = classesByLoader;
    }

    /** To be called by the stand-in's constructor. */
    public static void standInWasChosen() {
        DUE.remove();
    }

    @Override
    public TraceScope newScope(String step) {
        return step.equals("FileSystem#createFileSystem") ? new Creation() : super.newScope(step);
    }

    private void tapCaches() {
        // This makes the cache of the loader that a new configuration on this thread has.
        new Configuration(false).getClassByNameOrNull(Object.class.getName());
        synchronized (classesByLoader) {
            classesByLoader.replaceAll((loader, classes) -> classes instanceof Tapped ? classes : new Tapped(classes));
        }
    }

    private final class Creation extends TraceScope {
        private @Nullable String redirected;

        Creation() {
            super(null);
        }

        @Override
        public void addKVAnnotation(String key, @Nullable String value) {
            if (key.equals("scheme") && value != null && schemes.contains(value.toLowerCase(Locale.ROOT))) {
                tapCaches();
                redirected = value;
                DUE.set(standIn);
            }
        }

        /** The job never gets a file system that was made in the stand-in's place. */
        @Override
        public void close() {
            if (redirected != null && DUE.get() != null) {
                DUE.remove();
                throw new SetUpException("Cannot lead " + redirected + " to the test's files: a Hadoop configuration"
                        + " names a class for it in a class loader of its own. Leave fs." + redirected
                        + ".impl out of that configuration.");
            }
        }
    }

    /** One class loader's cache. Outside a {@link Creation} it is the same as the original, so it can stay. */
    private static final class Tapped extends AbstractMap<String, Object> {
        private final Map<String, Object> original;

        Tapped(Map<String, Object> original) {
            this.original = original;
        }

        @Override
        public @Nullable Object get(Object name) {
            Class<?> due = DUE.get();
            return due == null ? original.get(name) : new WeakReference<>(due);
        }

        @Override
        public @Nullable Object put(String name, Object type) {
            return original.put(name, type);
        }

        @Override
        public @Nullable Object remove(Object name) {
            return original.remove(name);
        }

        @Override
        public Set<Entry<String, Object>> entrySet() {
            return original.entrySet();
        }
    }
}
