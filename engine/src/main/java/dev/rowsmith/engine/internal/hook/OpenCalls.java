package dev.rowsmith.engine.internal.hook;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import org.apache.spark.sql.connect.client.SparkConnectClient;

/**
 * The gRPC calls of Connect clients. Cancelling them frees the threads that wait for a frozen server and, unlike
 * shutting the clients down, leaves their sessions usable. Spark's jars shade gRPC differently, hence the reflection.
 */
public final class OpenCalls {
    private static final String HOOK = "the calls of the Connect client";

    // A call that has ended needs no removal: cancelling it does nothing, and it is collected.
    private final Set<Object> calls = Collections.newSetFromMap(new WeakHashMap<>());
    private final Method addInterceptor = method(SparkConnectClient.Builder.class, "interceptor");
    private final Class<?> interceptor = addInterceptor.getParameterTypes()[0];
    private final Method newCall = method(method(interceptor, "interceptCall").getParameterTypes()[2], "newCall");
    private final Method cancel = method(newCall.getReturnType(), "cancel");

    /** Tracks the calls of the client to be built. {@code beforeEach} may hold a call up, or throw to prevent it. */
    public void track(SparkConnectClient.Builder client, Runnable beforeEach) {
        Object tracker = Proxy.newProxyInstance(
                interceptor.getClassLoader(), new Class<?>[] {interceptor}, (self, method, arguments) -> {
                    if (method.getDeclaringClass() == Object.class) {
                        return method.invoke(beforeEach, arguments);
                    }
                    beforeEach.run();
                    return add(newCall.invoke(arguments[2], arguments[0], arguments[1]));
                });
        Hooks.call(HOOK, () -> addInterceptor.invoke(client, tracker));
    }

    /** Makes each call that is under way fail with the reason. */
    public void cancelAll(String reason) {
        for (Object call : snapshot()) {
            Hooks.call(HOOK, () -> {
                cancel.invoke(call, reason, null);
                return call;
            });
        }
    }

    private synchronized Object add(Object call) {
        calls.add(call);
        return call;
    }

    private synchronized List<Object> snapshot() {
        return List.copyOf(calls);
    }

    private static Method method(Class<?> type, String name) {
        return Arrays.stream(type.getMethods())
                .filter(method -> method.getName().equals(name))
                .findFirst()
                .orElseThrow(() -> Hooks.broken(HOOK, type.getName() + " has no method " + name));
    }
}
