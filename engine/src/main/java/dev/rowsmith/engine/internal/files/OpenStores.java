package dev.rowsmith.engine.internal.files;

import dev.rowsmith.engine.internal.hook.DeltaLogs;
import dev.rowsmith.engine.internal.hook.HadoopFileSystems;
import dev.rowsmith.engine.internal.hook.SharedStateView;
import dev.rowsmith.engine.internal.settings.SetUpException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitterFactory;
import org.apache.spark.SparkContext$;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.CacheManager;
import org.apache.spark.sql.internal.SQLConf;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.OptionConverters;

/**
 * The stores of the tests that are running in this JVM, or on it as their server. A session's settings name its store.
 * Code with a Hadoop configuration of its own gets the store of the test that its thread works for.
 */
final class OpenStores {
    /** Spark passes settings with this prefix on to tasks. */
    static final String KEY = "spark.rowsmith.files";

    private static final Map<String, Open> OPEN = new ConcurrentHashMap<>();
    private static final ThreadLocal<@Nullable String> CLEANING_UP = new ThreadLocal<>();
    private static volatile Supplier<Optional<String>> ofRunningTest = Optional::empty;
    private static Runnable giveBackHadoop = () -> {};

    private OpenStores() {}

    static void fallBackOn(Supplier<Optional<String>> id) {
        ofRunningTest = id;
    }

    static synchronized void open(Store store) {
        boolean isFirst = OPEN.isEmpty();
        OPEN.computeIfAbsent(store.id(), id -> new Open(store, new CacheManager(), new ArrayList<>()));
        if (isFirst) {
            takeOverHadoop(store);
        }
    }

    /** A configuration that names the store and nothing else. */
    static Configuration settingsOf(Store store) {
        Configuration conf = new Configuration(false);
        conf.set(KEY, store.id());
        return conf;
    }

    /** Cached frames are shared by path, and refreshed by any write to it, so the session gets a cache of its own. */
    static synchronized void attach(Store store, SparkSession session) {
        open(store);
        Open open = Objects.requireNonNull(OPEN.get(store.id()));
        Map<Class<?>, Object> attachments = SharedStateView.attachmentsOf(session);
        attachments.put(Store.class, store);
        attachments.put(CacheManager.class, open.cache());
        open.sessions().add(attachments);
        configure(session);
        commitRddsLocally(session.sparkContext().hadoopConfiguration());
    }

    // An RDD takes the context's configuration, and its tasks have a class loader in which no class was replaced.
    private static void commitRddsLocally(Configuration ofContext) {
        for (String scheme : Schemes.all()) {
            String key = Schemes.COMMITTER_OF_SCHEME + scheme;
            String before = ofContext.getRaw(key);
            if (before != null && !before.equals(Schemes.LOCAL_COMMITTER)) {
                ofContext.set(key, Schemes.LOCAL_COMMITTER);
                Runnable rest = giveBackHadoop;
                giveBackHadoop = () -> {
                    ofContext.set(key, before);
                    rest.run();
                };
            }
        }
    }

    /** It runs before each analysis too, since the code under test may have set the same keys to reach production. */
    static void configure(SparkSession session) {
        SharedStateView.attached(session, Store.class).ifPresent(store -> {
            SQLConf conf = session.sessionState().conf();
            conf.settings().putAll(Schemes.SETTINGS);
            conf.settings().put(KEY, store.id());
        });
    }

    static synchronized void close(String id) {
        Open open = OPEN.remove(id);
        if (open == null) {
            return;
        }
        if (OPEN.isEmpty()) {
            giveBackHadoop.run();
        }
        open.sessions()
                .forEach(attachments -> attachments.keySet().removeAll(List.of(Store.class, CacheManager.class)));
        if (SparkContext$.MODULE$.getActive().isDefined()) {
            open.cache().clearCache();
            DeltaLogs.forget(log -> log instanceof OwnedPath owned && owned.belongsTo(id));
        }
    }

    /** Gives the calling thread the store while it cleans up after a test, which by then no longer counts as running. */
    static void cleanUpIn(Store store, Runnable cleanUp) {
        CLEANING_UP.set(store.id());
        try {
            cleanUp.run();
        } finally {
            CLEANING_UP.remove();
        }
    }

    static Store require(URI path, Configuration conf) {
        return byId(conf.get(KEY))
                .or(OpenStores::ofThisThread)
                .orElseThrow(() -> new SetUpException("Cannot reach " + path + ": a test has TestFiles for such paths,"
                        + " and this thread or session is not known to be that test's. Take TestFiles in this test,"
                        + " use the session's Hadoop configuration, or do not run the test in parallel."));
    }

    private static Optional<Store> ofThisThread() {
        return Optional.ofNullable(TaskContext.get())
                .flatMap(task -> byId(task.getLocalProperty(KEY)))
                .or(() -> byId(CLEANING_UP.get()))
                .or(() -> ofRunningTest.get().flatMap(OpenStores::byId))
                .or(OpenStores::ofActiveSession);
    }

    // A fork-join worker keeps the active session of whichever test made the pool grow.
    private static Optional<Store> ofActiveSession() {
        return OptionConverters.toJava(org.apache.spark.sql.classic.SparkSession.getActiveSession())
                .filter(session -> !(Thread.currentThread() instanceof ForkJoinWorkerThread))
                .flatMap(session -> SharedStateView.attached(session, Store.class));
    }

    private static Optional<Store> byId(@Nullable String id) {
        return Optional.ofNullable(id).map(OPEN::get).map(Open::store);
    }

    private static void takeOverHadoop(Store first) {
        HadoopFileSystems hadoop = new HadoopFileSystems();
        giveBackHadoop = hadoop::restore;
        hadoop.answerFromCache(OpenStores::fileSystemOf, Schemes.CONNECTORS);
        hadoop.replaceFileSystems(Schemes.CONNECTORS, Schemes.all(), StoreFileSystem.class);
        hadoop.replaceFileContexts(Schemes.CONNECTORS_FOR_FILE_CONTEXT, StoreFileContext.class);
        hadoop.replaceClasses(Schemes.COMMITTERS, FileOutputCommitterFactory.class);
        hadoop.overruleSettings(Schemes.all(), StoreFileSystem.class, settingsOf(first));
    }

    private static Optional<FileSystem> fileSystemOf(URI bucket) {
        return Schemes.familyOf(bucket.getScheme())
                .flatMap(family -> ofThisThread())
                .map(store -> StoreFileSystem.of(store, bucket));
    }

    private record Open(Store store, CacheManager cache, List<Map<Class<?>, Object>> sessions) {}
}
