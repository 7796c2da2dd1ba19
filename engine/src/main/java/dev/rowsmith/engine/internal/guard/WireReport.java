package dev.rowsmith.engine.internal.guard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The end-of-run list, by test, of what will not cross the wire or may differ. */
public final class WireReport {
    private static final String FILE = "rowsmith-wire.md";
    private static final String HEADER = "| test | finding | detail |";
    private static final String SEPARATOR = " | ";

    private final Set<String> tests = new HashSet<>();
    private final Set<String> rows = new TreeSet<>();

    /** Records a test that ran on Classic, also one without findings: that clears what an earlier run found. */
    public synchronized void add(String test, List<WireRisk> risks) {
        String start = "| " + cell(test);
        tests.add(start);
        risks.forEach(risk -> rows.add(String.join(SEPARATOR, start, risk.kind().label(), cell(risk.detail())) + " |"));
    }

    /** Merges this JVM's findings into the file, which several forks share. */
    public synchronized void write(Path directory) throws IOException {
        Path file = directory.resolve(FILE);
        if (rows.isEmpty() && (tests.isEmpty() || !Files.exists(file))) {
            return;
        }
        Files.createDirectories(directory);
        // A file lock belongs to the whole JVM, so runs within one take turns here.
        synchronized (WireReport.class) {
            try (FileChannel channel = FileChannel.open(file, CREATE, READ, WRITE);
                    FileLock unused = channel.lock()) {
                Set<String> merged = new TreeSet<>(rows);
                new String(Channels.newInputStream(channel).readAllBytes(), UTF_8)
                        .lines()
                        .filter(line -> line.startsWith("| ") && line.contains(SEPARATOR) && !line.equals(HEADER))
                        .filter(line -> !tests.contains(line.substring(0, line.indexOf(SEPARATOR))))
                        .forEach(merged::add);
                channel.truncate(0).write(ByteBuffer.wrap(render(merged).getBytes(UTF_8)), 0);
            }
        }
        if (!rows.isEmpty()) {
            System.out.println("Rowsmith: findings that may not carry over to Spark Connect: " + rows.size() + ". See "
                    + file.toAbsolutePath());
        }
    }

    private static String render(Set<String> rows) {
        String title = "# What may not cross the wire\n\n";
        if (rows.isEmpty()) {
            return title + "Nothing found.\n";
        }
        String advice = Arrays.stream(WireRisk.Kind.values())
                .filter(kind -> rows.stream().anyMatch(row -> row.contains(SEPARATOR + kind.label() + SEPARATOR)))
                .map(kind -> "- **" + kind.label() + "**: " + kind.advice() + "\n")
                .collect(joining());
        return title + HEADER + "\n|---|---|---|\n" + String.join("\n", rows) + "\n\n" + advice;
    }

    private static String cell(String text) {
        return text.replaceAll("[\\\\|`*<\\[]", "\\\\$0").replaceAll("\\R", " ");
    }
}
