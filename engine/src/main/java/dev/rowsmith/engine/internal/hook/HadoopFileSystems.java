package dev.rowsmith.engine.internal.hook;

import java.lang.ref.WeakReference;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.AbstractFileSystem;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FsTracer;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Changes which file system Hadoop opens for a scheme, in the whole JVM and whatever a configuration says. A job makes
 * configurations of its own, so no setting can do that. It goes through Hadoop's caches of instances, classes and
 * constructors, and {@link #restore} puts them back.
 */
public final class HadoopFileSystems {
    private static final String HOOK = "Hadoop's choice of file systems";
    private static final String PROBE = "rowsmith-probe";

    private final Deque<Runnable> undo = new ArrayDeque<>();

    /** Lets {@code standIn} answer before Hadoop's cache does, and hides what that has of the {@code hidden} classes. */
    public void answerFromCache(Function<URI, Optional<FileSystem>> standIn, List<String> hidden) {
        Hooks.call(HOOK, () -> {
            Object cache = field(FileSystem.class, "CACHE").get(null);
            Field map = field(cache.getClass(), "map");
            TappedCache tapped = new TappedCache(standIn, hidden);
            synchronized (cache) {
                Map<Object, FileSystem> original = cast(map.get(cache));
                tapped.putAll(original);
                map.set(cache, tapped);
            }
            undo.push(() -> Hooks.call(HOOK, () -> {
                synchronized (cache) {
                    map.set(cache, new HashMap<>(tapped));
                }
                return cache;
            }));
            FileSystem.get(URI.create("file://" + PROBE), new Configuration(false));
            Hooks.require(tapped.sawProbe, HOOK, "a file system was looked up unseen");
            return cache;
        });
    }

    /** Makes Hadoop create {@code standIn} for the named classes, and for the schemes where no setting names one. */
    public void replaceFileSystems(List<String> names, Set<String> schemes, Class<? extends FileSystem> standIn) {
        Hooks.call(HOOK, () -> {
            Configuration empty = new Configuration(false);
            // Hadoop fills its table of schemes when it is first asked.
            FileSystem.getFileSystemClass("file", empty);
            Map<String, Object> byScheme =
                    cast(field(FileSystem.class, "SERVICE_FILE_SYSTEMS").get(null));
            for (String scheme : schemes) {
                put(byScheme, scheme, standIn);
                Hooks.require(
                        FileSystem.getFileSystemClass(scheme, empty) == standIn, HOOK, scheme + " kept its class");
            }
            return replace(names, ReflectionUtils.class, standIn.getConstructor());
        });
    }

    /**
     * Makes Hadoop create {@code standIn} for the schemes, whichever class a setting names.
     *
     * @param proof settings with which the stand-in can be opened
     */
    public void overruleSettings(Set<String> schemes, Class<? extends FileSystem> standIn, Configuration proof) {
        Hooks.call(HOOK, () -> {
            Object original = swapTracer(new FileSystemCreation(schemes, standIn, classesByLoader()));
            undo.push(() -> Hooks.call(HOOK, () -> swapTracer(original)));
            String scheme = schemes.iterator().next();
            proof.set("fs." + scheme + ".impl", "no.such.Class");
            proof.setBoolean("fs." + scheme + ".impl.disable.cache", true);
            return standIn.cast(FileSystem.get(URI.create(scheme + "://" + PROBE), proof));
        });
    }

    /** As {@link #replaceFileSystems}, for {@code FileContext}. */
    public void replaceFileContexts(List<String> names, Class<? extends AbstractFileSystem> standIn) {
        Hooks.call(
                HOOK,
                () -> replace(names, AbstractFileSystem.class, standIn.getConstructor(URI.class, Configuration.class)));
    }

    /** The same for any other class that a setting names, and that has a constructor without parameters. */
    public void replaceClasses(List<String> names, Class<?> standIn) {
        Hooks.call(HOOK, () -> replace(names, ReflectionUtils.class, standIn.getConstructor()));
    }

    public void restore() {
        while (!undo.isEmpty()) {
            undo.pop().run();
        }
    }

    // By name it also works for a class that is missing. By constructor it works under every class loader.
    private boolean replace(List<String> names, Class<?> maker, Constructor<?> standIn)
            throws ReflectiveOperationException {
        Map<Class<?>, Object> constructors =
                cast(field(maker, "CONSTRUCTOR_CACHE").get(null));
        Map<ClassLoader, Map<String, Object>> classes = classesByLoader();
        Configuration conf = new Configuration(false);
        for (String name : names) {
            conf.getClassByNameOrNull(Object.class.getName());
            load(name, conf.getClassLoader()).ifPresent(real -> put(constructors, real, standIn));
            synchronized (classes) {
                put(
                        Objects.requireNonNull(classes.get(conf.getClassLoader())),
                        name,
                        new WeakReference<>(standIn.getDeclaringClass()));
            }
            Hooks.require(conf.getClassByNameOrNull(name) == standIn.getDeclaringClass(), HOOK, name + " stayed");
        }
        return true;
    }

    private static Map<ClassLoader, Map<String, Object>> classesByLoader() throws ReflectiveOperationException {
        return cast(field(Configuration.class, "CACHE_CLASSES").get(null));
    }

    private static Object swapTracer(Object tracer) throws ReflectiveOperationException {
        Object before = FsTracer.get(new Configuration(false));
        field(FsTracer.class, "instance").set(null, tracer);
        return before;
    }

    private static Optional<Class<?>> load(String name, ClassLoader loader) {
        try {
            return Optional.of(Class.forName(name, false, loader));
        } catch (ClassNotFoundException | LinkageError e) {
            return Optional.empty();
        }
    }

    private <K> void put(Map<K, Object> map, K key, Object value) {
        // A weak map keeps an entry only as long as the very key that made it.
        Object before = map.remove(key);
        map.put(key, value);
        undo.push(() -> map.compute(key, (unused, ours) -> before));
    }

    private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
        Field field = owner.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    @SuppressWarnings("unchecked") // As Hadoop declares the field.
    private static <K, V> Map<K, V> cast(Object map) {
        return (Map<K, V>) map;
    }

    private static final class TappedCache extends HashMap<Object, FileSystem> {
        private static final long serialVersionUID = 1;

        private final transient Function<URI, Optional<FileSystem>> standIn;
        private final transient List<String> hidden;
        private volatile boolean sawProbe;

        TappedCache(Function<URI, Optional<FileSystem>> standIn, List<String> hidden) {
            this.standIn = standIn;
            this.hidden = hidden;
        }

        @Override
        public @Nullable FileSystem get(Object key) {
            String scheme = (String) part(key, "scheme");
            String authority = (String) part(key, "authority");
            sawProbe |= authority.equals(PROBE);
            return standIn.apply(new Path(scheme, authority.isEmpty() ? null : authority, "/").toUri())
                    .or(() -> Optional.ofNullable(super.get(key))
                            .filter(cached -> !hidden.contains(cached.getClass().getName())))
                    .orElse(null);
        }

        private static Object part(Object key, String name) {
            return Hooks.call(HOOK, () -> field(key.getClass(), name).get(key));
        }
    }
}
