package dev.rowsmith.junit;

import java.lang.reflect.Modifier;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.parallel.ResourceLocksProvider;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;

/**
 * In a parallel run, keeps a class with state of its own on one thread: its fields can hold one engine's session at a
 * time. Other classes still run beside it.
 */
final class OneEngineAtATime implements ResourceLocksProvider {
    @Override
    public Set<Lock> provideForClass(Class<?> type) {
        boolean hasState = !AnnotationSupport.findAnnotatedMethods(
                                type, BeforeAll.class, HierarchyTraversalMode.TOP_DOWN)
                        .isEmpty()
                || AnnotationSupport.findAnnotation(type, TestInstance.class)
                        .filter(instance -> instance.value() == TestInstance.Lifecycle.PER_CLASS)
                        .isPresent()
                || ClassSteps.sparkFields(type).stream().anyMatch(field -> Modifier.isStatic(field.getModifiers()));
        return hasState ? Set.of(new Lock("rowsmith:" + type.getName())) : Set.of();
    }
}
