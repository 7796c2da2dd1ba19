package dev.rowsmith.junit;

import static org.junit.platform.commons.support.HierarchyTraversalMode.BOTTOM_UP;
import static org.junit.platform.commons.support.HierarchyTraversalMode.TOP_DOWN;

import dev.rowsmith.engine.SharedSetUp;
import dev.rowsmith.engine.TestScope;
import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/** Repeats the {@code @BeforeAll} and {@code @AfterAll} methods of a class, which JUnit runs only once. */
record ClassSteps(ExtensionContext context) implements SharedSetUp.Steps {
    static List<Field> sparkFields(Class<?> type) {
        return ReflectionSupport.findFields(
                type, field -> field.getType() == SparkSession.class || field.getType() == Dataset.class, TOP_DOWN);
    }

    @Override
    public void setUp(TestScope scope) throws IOException, IllegalAccessException {
        TempFolders.renewFields(context.getRequiredTestClass(), null);
        invokeAll(scope, BeforeAll.class, TOP_DOWN);
    }

    @Override
    public void tearDown(TestScope scope) {
        invokeAll(scope, AfterAll.class, BOTTOM_UP);
    }

    @Override
    public boolean testsDependOnEachOther() {
        return AnnotationSupport.isAnnotated(context.getRequiredTestClass(), TestMethodOrder.class);
    }

    // A static field of a base class may still hold the session of an earlier class, which says nothing about this one.
    @Override
    @SuppressWarnings("ReferenceEquality") // A session is its identity.
    public boolean holds(SparkSession session) {
        Object instance = context.getTestInstance().orElse(null);
        return sparkFields(context.getRequiredTestClass()).stream()
                .filter(field -> instance != null || Modifier.isStatic(field.getModifiers()))
                .anyMatch(field -> ReflectionSupport.tryToReadFieldValue(field, instance)
                        .toOptional()
                        .filter(value -> value == session)
                        .isPresent());
    }

    private void invokeAll(TestScope scope, Class<? extends Annotation> annotation, HierarchyTraversalMode order) {
        Object instance = context.getTestInstance().orElse(null);
        for (Method method :
                AnnotationSupport.findAnnotatedMethods(context.getRequiredTestClass(), annotation, order)) {
            scope.run(unused -> context.getExecutableInvoker().invoke(method, instance));
        }
    }
}
