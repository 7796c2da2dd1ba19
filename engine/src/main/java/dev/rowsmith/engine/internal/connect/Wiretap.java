package dev.rowsmith.engine.internal.connect;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.spark.sql.connect.client.SparkConnectClient;

/**
 * Shows each request of a client to a listener, on the thread that sends it and before it leaves. It is all
 * reflection because Spark shades gRPC under one package name in its server jar and under another in its client jar.
 */
final class Wiretap {
    private static final Method ADD_INTERCEPTOR = method(SparkConnectClient.Builder.class, "interceptor", 1);
    private static final Class<?> INTERCEPTOR = ADD_INTERCEPTOR.getParameterTypes()[0];
    private static final Class<?>[] CALL =
            method(INTERCEPTOR, "interceptCall", 3).getParameterTypes();
    private static final Method NEW_CALL = method(CALL[2], "newCall", 2);
    private static final Method REQUEST_MARSHALLER = method(CALL[0], "getRequestMarshaller", 0);
    private static final Method RESPONSE_MARSHALLER = method(CALL[0], "getResponseMarshaller", 0);
    private static final Method TO_BUILDER = method(CALL[0], "toBuilder", 2);
    private static final Method BUILD = method(TO_BUILDER.getReturnType(), "build", 0);

    private Wiretap() {}

    static void install(SparkConnectClient.Builder client, Consumer<Object> listener) {
        Object interceptor = proxy(
                INTERCEPTOR,
                (method, arguments) -> call(NEW_CALL, arguments[2], tapped(arguments[0], listener), arguments[1]));
        call(ADD_INTERCEPTOR, client, interceptor);
    }

    // A call is an abstract class, which no proxy can stand for, but every request passes through the marshaller.
    private static Object tapped(Object descriptor, Consumer<Object> listener) {
        Object marshaller = call(REQUEST_MARSHALLER, descriptor);
        Object tap = proxy(REQUEST_MARSHALLER.getReturnType(), (method, arguments) -> {
            if (method.getName().equals("stream")) {
                listener.accept(arguments[0]);
            }
            return call(method, marshaller, arguments);
        });
        return call(BUILD, call(TO_BUILDER, descriptor, tap, call(RESPONSE_MARSHALLER, descriptor)));
    }

    static Object get(Object target, String getter) {
        return call(method(target.getClass(), getter, 0), target);
    }

    private static Object proxy(Class<?> type, Handler handler) {
        return Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (self, method, arguments) -> method.getDeclaringClass() == Object.class
                        ? method.invoke(handler, arguments)
                        : handler.handle(method, arguments));
    }

    private static Method method(Class<?> type, String name, int parameters) {
        return Arrays.stream(type.getMethods())
                .filter(method -> method.getName().equals(name) && method.getParameterCount() == parameters)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("This Spark has no " + type.getName() + "." + name));
    }

    private static Object call(Method method, Object target, Object... arguments) {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e.getCause());
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private interface Handler {
        Object handle(Method method, Object[] arguments);
    }
}
