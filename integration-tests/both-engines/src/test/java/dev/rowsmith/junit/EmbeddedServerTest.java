package dev.rowsmith.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetSocketAddress;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connect.service.SparkConnectService$;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated
class EmbeddedServerTest {
    @SparkTest
    static class Knocks {
        @Test
        void withoutTheToken(SparkSession spark) {
            InetSocketAddress address = SparkConnectService$.MODULE$.bindingAddress();
            SparkSession stranger = org.apache.spark.sql.connect.SparkSession.builder()
                    .remote("sc://localhost:" + address.getPort())
                    .create();
            try {
                assertThat(address.getAddress().isLoopbackAddress()).isTrue();
                assertThatThrownBy(() -> stranger.range(1).count()).hasMessageContaining("UNAUTHENTICATED");
                assertThat(spark.conf().getAll().contains("spark.connect.authenticate.token"))
                        .isFalse();
            } finally {
                stranger.stop();
            }
        }
    }

    @Test
    void listensOnLoopbackBehindAToken() {
        Outcome.of(Map.of("rowsmith.mode", "connect"), Knocks.class).assertAllPassed(1);
    }
}
