package dev.rowsmith.junit;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.spark.connect.proto.AnalyzePlanRequest;
import org.apache.spark.connect.proto.ExecutePlanRequest;
import org.apache.spark.sql.SparkSession;
import org.sparkproject.connect.grpc.ForwardingServerCallListener.SimpleForwardingServerCallListener;
import org.sparkproject.connect.grpc.Metadata;
import org.sparkproject.connect.grpc.ServerCall;
import org.sparkproject.connect.grpc.ServerCallHandler;
import org.sparkproject.connect.grpc.ServerInterceptor;

/** Named in {@code spark.connect.grpc.interceptor.classes}, it records the plans that reach the embedded server. */
public final class CallCounter implements ServerInterceptor {
    private static final Map<String, List<String>> CALLS_BY_SESSION = new ConcurrentHashMap<>();

    /** The analysis and execution calls that the session made during the action, in order. */
    static List<String> callsOf(SparkSession spark, Runnable action) {
        String session = ((org.apache.spark.sql.connect.SparkSession) spark).sessionId();
        List<String> calls = new CopyOnWriteArrayList<>();
        CALLS_BY_SESSION.put(session, calls);
        action.run();
        CALLS_BY_SESSION.remove(session);
        return calls;
    }

    @Override
    public <Q, A> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
        return new SimpleForwardingServerCallListener<>(next.startCall(call, headers)) {
            @Override
            public void onMessage(Q request) {
                List<String> calls = CALLS_BY_SESSION.get(sessionOf(request));
                if (calls != null) {
                    calls.add(call.getMethodDescriptor().getBareMethodName());
                }
                super.onMessage(request);
            }
        };
    }

    private static String sessionOf(Object request) {
        if (request instanceof AnalyzePlanRequest analysis) {
            return analysis.getSessionId();
        }
        return request instanceof ExecutePlanRequest execution ? execution.getSessionId() : "";
    }
}
