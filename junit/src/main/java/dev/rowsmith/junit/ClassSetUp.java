package dev.rowsmith.junit;

import static org.junit.platform.commons.support.HierarchyTraversalMode.BOTTOM_UP;
import static org.junit.platform.commons.support.HierarchyTraversalMode.TOP_DOWN;

import dev.rowsmith.engine.internal.host.OpenSession.Keep;
import java.io.File;
import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * The session that a class is set up in. JUnit runs {@code @BeforeAll} once for all engines, so when that used Spark,
 * the class is torn down and set up again for the next engine, as it would be in a run of its own.
 */
final class ClassSetUp implements AutoCloseable {
    private final ExtensionContext context;
    private Engine engine;
    private @Nullable Scope scope;
    private @Nullable Boolean usesSpark;
    private boolean excused;
    private @Nullable Throwable failure;

    ClassSetUp(ExtensionContext context, Engine engine) {
        this.context = context;
        this.engine = engine;
        excused = isExcusedFrom(engine);
    }

    static List<Field> sparkFields(Class<?> type) {
        return ReflectionSupport.findFields(
                type, field -> field.getType() == SparkSession.class || field.getType() == Dataset.class, TOP_DOWN);
    }

    /** Whether the lifecycle methods are left out, since no test of the class is going to run on this engine. */
    synchronized boolean isExcused() {
        return excused;
    }

    /** The scope of the class's own lifecycle methods. */
    synchronized Scope scope() {
        if (scope == null) {
            scope = Scopes.open(context, engine);
        }
        return scope;
    }

    /** Runs the static initialisers now, so that a session they take is the class's and not its first test's. */
    void initialiseClass() throws ClassNotFoundException {
        Class<?> type = context.getRequiredTestClass();
        Class.forName(type.getName(), true, type.getClassLoader());
        if (scope().wasUsed()) {
            // They never run again, and subclasses rely on what they seeded.
            scope().workspace().keepAtLeast(Keep.SESSION_AND_TABLES);
        }
    }

    /** The scope whose session the tests share, if the set-up used Spark. To be asked only after the set-up. */
    synchronized Optional<Scope> shared() {
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure != null) {
            throw (RuntimeException) failure;
        }
        if (usesSpark == null) {
            usesSpark = scope().wasUsed() || holdsSpark();
            if (!usesSpark) {
                close();
            }
        }
        return usesSpark ? Optional.of(scope()) : Optional.empty();
    }

    /** A failure is kept for the tests to throw: some Surefire versions lose that of a class invocation. */
    synchronized void switchTo(Engine next) throws IOException, IllegalAccessException {
        try {
            setUpAgainOn(next);
        } catch (RuntimeException | AssertionError e) {
            failure = e;
        }
    }

    private void setUpAgainOn(Engine next) throws IOException, IllegalAccessException {
        if (shared().isEmpty() || next == engine) {
            engine = next;
            return;
        }
        try {
            invokeAll(AfterAll.class, BOTTOM_UP);
        } finally {
            close();
            engine = next;
        }
        excused = isExcusedFrom(next);
        if (!excused) {
            renewTempDirs();
            invokeAll(BeforeAll.class, TOP_DOWN);
        }
    }

    @Override
    public synchronized void close() {
        Scope open = scope;
        scope = null;
        if (open != null) {
            open.close();
        }
    }

    private boolean isExcusedFrom(Engine candidate) {
        return candidate == Engine.CONNECT && Scopes.isAnnotated(context, ClassicOnly.class);
    }

    // Keeping the active session sends nothing that the guards could see. A static field of a base class may still
    // hold the session of an earlier class, which says nothing about this one.
    @SuppressWarnings("ReferenceEquality") // A session is its identity.
    private boolean holdsSpark() {
        Object instance = context.getTestInstance().orElse(null);
        return sparkFields(context.getRequiredTestClass()).stream()
                .filter(field -> instance != null || Modifier.isStatic(field.getModifiers()))
                .anyMatch(field -> ReflectionSupport.tryToReadFieldValue(field, instance)
                        .toOptional()
                        .filter(value -> value == scope().workspace().spark())
                        .isPresent());
    }

    private void invokeAll(Class<? extends Annotation> annotation, HierarchyTraversalMode order) {
        Object instance = context.getTestInstance().orElse(null);
        for (Method method :
                AnnotationSupport.findAnnotatedMethods(context.getRequiredTestClass(), annotation, order)) {
            ScopeInterceptor.runIn(
                    scope(),
                    () -> Optional.ofNullable(context.getExecutableInvoker().invoke(method, instance)));
        }
    }

    // Spark refuses to write to a path that exists, so the second set-up gets a new folder inside JUnit's.
    private void renewTempDirs() throws IOException, IllegalAccessException {
        for (Field field : AnnotationSupport.findAnnotatedFields(context.getRequiredTestClass(), TempDir.class)) {
            if (Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
                Object old = field.get(null);
                Path folder = old instanceof File file ? file.toPath() : (Path) old;
                Path fresh = Files.createDirectories(folder.resolve(engine.toString()));
                field.set(null, old instanceof File ? fresh.toFile() : fresh);
            }
        }
    }
}
