package dev.rowsmith.thin;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Spark's own Connect server, with no Rowsmith and no test classes on its classpath. */
record Server(Jvm jvm, int port) implements AutoCloseable {
    static final String TOKEN = "s3cret-" + UUID.randomUUID();

    static Server start(Path folder) throws IOException, InterruptedException {
        return start(folder, freePort());
    }

    static Server start(Path folder, int port) throws IOException, InterruptedException {
        Jvm jvm = Jvm.start(
                folder,
                classpath(),
                Map.of("SPARK_CONNECT_AUTHENTICATE_TOKEN", TOKEN),
                List.of(
                        Jvm.OPEN_NIO,
                        "--add-opens=java.base/sun.util.calendar=ALL-UNNAMED",
                        "-Dspark.master=local[2]",
                        "-Dspark.ui.enabled=false",
                        "-Dspark.driver.host=127.0.0.1",
                        "-Dspark.sql.shuffle.partitions=2",
                        "-Dspark.connect.grpc.binding.address=127.0.0.1",
                        "-Dspark.connect.grpc.binding.port=" + port,
                        "org.apache.spark.sql.connect.service.SparkConnectServer"));
        return new Server(jvm.awaitOutput("Spark Connect server started"), port);
    }

    static String classpath() throws IOException {
        return Files.readString(Path.of("..", "server", "target", "server.classpath"));
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    String url() {
        return "sc://localhost:" + port + "/;token=" + TOKEN;
    }

    @Override
    public void close() {
        jvm.close();
    }
}
