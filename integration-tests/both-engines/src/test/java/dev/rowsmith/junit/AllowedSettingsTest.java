package dev.rowsmith.junit;

import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;
import static dev.rowsmith.factory.Frames.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowsmith.assertions.streaming.StreamInput;
import dev.rowsmith.assertions.streaming.TestStream;
import dev.rowsmith.factory.Frames;
import dev.rowsmith.factory.TempViews;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.spark.connect.proto.ConfigRequest;
import org.apache.spark.connect.proto.KeyValue;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.OutputMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.sparkproject.connect.grpc.ForwardingServerCallListener.SimpleForwardingServerCallListener;
import org.sparkproject.connect.grpc.Metadata;
import org.sparkproject.connect.grpc.ServerCall;
import org.sparkproject.connect.grpc.ServerCallHandler;
import org.sparkproject.connect.grpc.ServerInterceptor;
import org.sparkproject.connect.grpc.Status;

/** Some hosted servers let a client set and read only the settings on a short list. */
@Isolated
public class AllowedSettingsTest {
    /** Makes the server refuse every setting but two, and those that Spark's own client reads. */
    public static final class AllowList implements ServerInterceptor {
        private static final Pattern ALLOWED = Pattern.compile("spark\\.sql\\.(?:ansi\\.enabled|shuffle\\.partitions)"
                + "|spark\\.(?:sql\\.session|sql\\.execution\\.arrow|connect\\.session)\\..+");

        @Override
        public <Q, A> ServerCall.Listener<Q> interceptCall(
                ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
            return new SimpleForwardingServerCallListener<>(next.startCall(call, headers)) {
                private boolean refused;

                @Override
                public void onMessage(Q request) {
                    List<String> keys = request instanceof ConfigRequest config ? keysOf(config) : List.of();
                    refused = !keys.stream().allMatch(ALLOWED.asMatchPredicate());
                    if (refused) {
                        call.close(Status.INTERNAL.withDescription("[CONFIG_NOT_AVAILABLE] " + keys), new Metadata());
                    } else {
                        super.onMessage(request);
                    }
                }

                @Override
                public void onHalfClose() {
                    if (!refused) {
                        super.onHalfClose();
                    }
                }
            };
        }

        private static List<String> keysOf(ConfigRequest request) {
            ConfigRequest.Operation operation = request.getOperation();
            List<String> keys = new ArrayList<>(operation.getGet().getKeysList());
            keys.addAll(operation.getGetOption().getKeysList());
            keys.addAll(operation.getUnset().getKeysList());
            operation.getSet().getPairsList().stream().map(KeyValue::getKey).forEach(keys::add);
            operation.getGetWithDefault().getPairsList().stream()
                    .map(KeyValue::getKey)
                    .forEach(keys::add);
            return keys;
        }
    }

    @SparkTest(conf = "spark.sql.shuffle.partitions=1")
    static class Everyday {
        @Test
        void queriesViews(TempViews views) {
            assertThatFrame(views.sql(
                            "SELECT id, \"text\" AS note FROM shop.ORDERS",
                            Map.of("shop.orders", Frames.of("id INT", row(7)))))
                    .containsExactly(row(7, "text"));
        }

        @Test
        void buildsASession() {
            SparkSession job = SparkSession.builder()
                    .config("spark.speculation", "true")
                    .config("spark.sql.ansi.enabled", "false")
                    .enableHiveSupport()
                    .getOrCreate();

            assertThat(job.sql("SELECT 1 / 0").head().isNullAt(0)).isTrue();
            assertThatThrownBy(() -> SparkSession.builder()
                            .config("spark.sql.caseSensitive", "true")
                            .getOrCreate())
                    .hasMessageStartingWith("Cannot set spark.sql.caseSensitive");
        }
    }

    @SparkTest
    static class WithTables {
        @Test
        void seeds(SparkSession spark, TestTables tables) {
            tables.seed("orders", spark.range(1));

            assertThatFrame(spark.table("orders")).containsExactly(row(0));
        }

        @Test
        void streams(SparkSession spark) {
            try (TestStream stream = TestStream.of(spark)) {
                StreamInput words = stream.input("word STRING");
                stream.start(words.frame(), OutputMode.Append());

                assertThatFrame(words.feed(row("a"))).containsExactly(row("a"));
            }
        }
    }

    @Test
    void rowsmithNeedsNoOtherSetting() {
        try (ProxiedServer server =
                new ProxiedServer(Map.of("spark.connect.grpc.interceptor.classes", AllowList.class.getName()))) {
            Outcome everyday = server.run(Everyday.class, Map.of());
            Outcome withTables = server.run(WithTables.class, Map.of("rowsmith.catalog", "spark_catalog"));

            assertThat(List.of(everyday, withTables)).flatMap(Outcome::messages).isEmpty();
            assertThat(everyday.passed() + withTables.passed()).isEqualTo(4);
            assertThat(server.schemas()).containsExactly("default");
        }
    }
}
