package dev.rowsmith.junit;

import dev.rowsmith.engine.SharedSetUp;
import dev.rowsmith.engine.TestScope;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** Runs all of the user's code with its scope bound to the thread, whichever thread JUnit picks. */
final class ScopeInterceptor
        implements InvocationInterceptor, BeforeAllCallback, BeforeEachCallback, AfterEachCallback {
    private static final Namespace NAMESPACE = Namespace.create(ScopeInterceptor.class);

    /** Runs the invocation through {@link TestScope#run}, and returns its result. */
    static <T extends @Nullable Object> T callIn(TestScope scope, Invocation<T> invocation) {
        List<T> result = new ArrayList<>();
        scope.run(unused -> result.add(invocation.proceed()));
        return result.get(0);
    }

    @Override
    public void beforeAll(ExtensionContext context) {
        SurefireReruns.refuseIfUnsafe(context);
        SharedSetUp setUp = Scopes.setUpOfClass(context);
        // Runs the static initialisers now, so that a session they take is the class's and not its first test's.
        Class<?> type = context.getRequiredTestClass();
        setUp.scope().run(unused -> Class.forName(type.getName(), true, type.getClassLoader()));
        setUp.keepWhatRanSoFar();
    }

    /** Binds the scope for the whole test as well, for the callbacks of other extensions. */
    @Override
    public void beforeEach(ExtensionContext context) {
        context.getStore(NAMESPACE)
                .put(TestScope.Binding.class, Scopes.of(context).bind());
    }

    @Override
    public void afterEach(ExtensionContext context) {
        TestScope.Binding binding =
                context.getStore(NAMESPACE).remove(TestScope.Binding.class, TestScope.Binding.class);
        if (binding != null) {
            binding.close();
            if (context.getExecutionException().isEmpty() && !Scopes.isFactory(context)) {
                Scopes.run(context).rerun(Scopes.of(context), Scopes.around(context), Replay.of(context));
            } else {
                Scopes.of(context).close();
            }
        }
    }

    @Override
    public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
        return ExtensionContextScope.TEST_METHOD;
    }

    @Override
    public <T> T interceptTestClassConstructor(
            Invocation<T> call, ReflectiveInvocationContext<Constructor<T>> constructor, ExtensionContext context)
            throws Throwable {
        TestScope scope;
        try {
            scope = Scopes.of(context);
        } catch (RuntimeException | AssertionError e) {
            // JUnit makes an instance before it asks whether to skip the test. One that runs meets this failure again.
            return call.proceed();
        }
        T instance = callIn(scope, call);
        if (context.getTestMethod().isPresent()) {
            Replay.of(context).constructed(constructor, instance);
        }
        return instance;
    }

    @Override
    public <T extends @Nullable Object> T interceptTestFactoryMethod(
            Invocation<T> call, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
        return callIn(Scopes.of(context), call);
    }

    @Override
    public void interceptDynamicTest(
            Invocation<@Nullable Void> call, DynamicTestInvocationContext test, ExtensionContext context) {
        AtomicBoolean first = new AtomicBoolean(true);
        Scopes.run(context)
                .testOn(
                        Scopes.enginesOf(context).get(0),
                        Annotations.optionsOf(context),
                        Scopes.around(context),
                        unused -> {
                            if (first.getAndSet(false)) {
                                call.proceed();
                            } else {
                                test.getExecutable().execute();
                            }
                        });
    }

    @Override
    public void interceptBeforeAllMethod(
            Invocation<@Nullable Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
        runUnlessSkipped(Scopes.setUpOfClass(context), call);
    }

    @Override
    public void interceptBeforeEachMethod(
            Invocation<@Nullable Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
        Replay.of(context).starts(method);
        callIn(Scopes.of(context), call);
    }

    @Override
    public void interceptTestMethod(
            Invocation<@Nullable Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
        Replay.of(context).starts(method);
        callIn(Scopes.of(context), call);
    }

    @Override
    public void interceptTestTemplateMethod(
            Invocation<@Nullable Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
        Replay.of(context).starts(method);
        callIn(Scopes.of(context), call);
    }

    @Override
    public void interceptAfterEachMethod(
            Invocation<@Nullable Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
        Replay.of(context).tearsDown(method);
        callIn(Scopes.of(context), call);
    }

    @Override
    public void interceptAfterAllMethod(
            Invocation<@Nullable Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
        runUnlessSkipped(Scopes.setUpOfClass(context), call);
    }

    private static void runUnlessSkipped(SharedSetUp setUp, Invocation<@Nullable Void> call) {
        if (setUp.isSkipped()) {
            call.skip();
        } else {
            callIn(setUp.scope(), call);
        }
    }
}
