package dev.rowsmith.junit;

import static org.junit.platform.commons.support.HierarchyTraversalMode.TOP_DOWN;

import dev.rowsmith.engine.TestBody;
import dev.rowsmith.engine.TestScope;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.assertj.core.api.SoftAssertionsProvider;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.ModifierSupport;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * Records the calls that JUnit makes for one test, from its constructor to its last {@code @AfterEach}, and makes them
 * again on a new instance. JUnit has no way to repeat a test without reporting it twice.
 *
 * <p>Rowsmith's parameters, temporary folders and soft assertions are new each time. What other extensions supplied is
 * passed again as it is.
 */
final class Replay implements TestBody {
    private static final Namespace NAMESPACE = Namespace.create(Replay.class);

    /** {@code target} is the instance that a method was called on, or that a constructor made. */
    private record Call(Executable code, Object target, List<Object> arguments) {}

    private final List<Call> constructors = new ArrayList<>();
    private final List<Call> methods = new ArrayList<>();
    private final List<Call> tearDown = new ArrayList<>();
    private final IdentityHashMap<Object, Map<Field, Optional<Object>>> injected = new IdentityHashMap<>();

    static Replay of(ExtensionContext test) {
        Replay replay = test.getStore(NAMESPACE).get(test.getUniqueId(), Replay.class);
        if (replay == null) {
            replay = new Replay();
            test.getStore(NAMESPACE).put(test.getUniqueId(), replay);
        }
        return replay;
    }

    void constructed(ReflectiveInvocationContext<? extends Executable> call, Object instance) {
        constructors.add(new Call(call.getExecutable(), instance, call.getArguments()));
        injected.put(instance, fieldsOf(instance));
    }

    /** To be called before a {@code @BeforeEach} method or the test method runs. */
    void starts(ReflectiveInvocationContext<Method> call) {
        if (methods.isEmpty()) {
            // No code of the test has run since the constructor, so whatever has changed was set by an extension.
            injected.replaceAll((instance, afterConstructor) -> {
                Map<Field, Optional<Object>> now = fieldsOf(instance);
                now.entrySet()
                        .removeIf(field -> !field.getKey().isAnnotationPresent(RegisterExtension.class)
                                && field.getValue().equals(afterConstructor.get(field.getKey())));
                return now;
            });
        }
        methods.add(callOf(call));
    }

    void tearsDown(ReflectiveInvocationContext<Method> call) {
        tearDown.add(callOf(call));
    }

    @Override
    public void run(TestScope scope) throws Throwable {
        IdentityHashMap<Object, Object> renewed = new IdentityHashMap<>();
        for (Call call : constructors) {
            Constructor<?> constructor = (Constructor<?>) call.code();
            constructor.setAccessible(true);
            Object instance = constructor.newInstance(arguments(call, scope, renewed));
            renewed.put(call.target(), instance);
            for (var field : injected.getOrDefault(call.target(), Map.of()).entrySet()) {
                field.getKey()
                        .set(
                                instance,
                                field.getValue()
                                        .map(value -> renew(value, renewed))
                                        .orElse(null));
            }
        }
        for (Object target : methods.stream().map(Call::target).distinct().toList()) {
            Object instance = renewed.getOrDefault(target, target);
            TempFolders.renewFields(instance.getClass(), instance);
        }
        invokeFrom(0, scope, renewed);
    }

    // As in JUnit, each tear-down method runs whatever has failed before it, and the first failure is the test's.
    private void invokeFrom(int tornDown, TestScope scope, Map<Object, Object> renewed) throws Exception {
        if (tornDown < tearDown.size()) {
            Call last = tearDown.get(tearDown.size() - 1 - tornDown);
            try (AutoCloseable unused = () -> invoke(last, scope, renewed)) {
                invokeFrom(tornDown + 1, scope, renewed);
            }
            return;
        }
        for (Call call : methods) {
            invoke(call, scope, renewed);
        }
        for (Object value : renewed.values()) {
            if (value instanceof SoftAssertionsProvider soft) {
                soft.assertAll();
            }
        }
    }

    private static void invoke(Call call, TestScope scope, Map<Object, Object> renewed) throws IOException {
        ReflectionSupport.invokeMethod(
                (Method) call.code(),
                renewed.getOrDefault(call.target(), call.target()),
                arguments(call, scope, renewed));
    }

    private static @Nullable Object[] arguments(Call call, TestScope scope, Map<Object, Object> renewed)
            throws IOException {
        Parameter[] parameters = call.code().getParameters();
        @Nullable Object[] arguments = call.arguments().toArray();
        for (int i = 0; i < arguments.length; i++) {
            Object old = arguments[i];
            if (old == null) {
                continue;
            }
            if (Parameters.has(parameters[i])) {
                arguments[i] = Parameters.valueOf(parameters[i], scope);
            } else if (AnnotationSupport.isAnnotated(parameters[i], TempDir.class)) {
                arguments[i] = TempFolders.inside(old);
            } else {
                arguments[i] = renew(old, renewed);
            }
        }
        return arguments;
    }

    // AssertJ's extension reports soft failures after the test method, which a replay has to do in its place.
    private static Object renew(Object value, Map<Object, Object> renewed) {
        return value instanceof SoftAssertionsProvider
                ? renewed.computeIfAbsent(value, old -> ReflectionSupport.newInstance(old.getClass()))
                : renewed.getOrDefault(value, value);
    }

    private static Call callOf(ReflectiveInvocationContext<Method> call) {
        return new Call(call.getExecutable(), call.getTarget().orElseThrow(), call.getArguments());
    }

    private static Map<Field, Optional<Object>> fieldsOf(Object instance) {
        Map<Field, Optional<Object>> values = new HashMap<>();
        for (Field field : ReflectionSupport.findFields(instance.getClass(), ModifierSupport::isNotStatic, TOP_DOWN)) {
            if (field.trySetAccessible()) {
                values.put(
                        field,
                        ReflectionSupport.tryToReadFieldValue(field, instance).toOptional());
            }
        }
        return values;
    }
}
