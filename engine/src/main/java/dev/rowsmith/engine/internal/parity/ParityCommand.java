package dev.rowsmith.engine.internal.parity;

import dev.rowsmith.engine.internal.parity.RunRecord.StoredEngine;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * The command that ends a parity run. It merges the records of forks or of separate runs into one report, and fails if
 * a test failed, the engines disagree, or an engine ran too few tests. It runs after the tests because no fork knows
 * the total, and a run that finds no test starts none.
 */
public final class ParityCommand {
    private static final String USAGE = """
            Usage: ParityCheck [options] REPORT_FOLDER [MORE_FOLDERS...]
            Reads the records in all the folders and writes the report to the first.
              --min-classic=N  fail if fewer tests ran on Classic (default 1)
              --min-connect=N  fail if fewer tests ran on Connect (default 1)
              --since=INSTANT  leave out older records, as in 2030-06-30T02:00:00Z""";

    private final Map<StoredEngine, Integer> minimum =
            new EnumMap<>(Map.of(StoredEngine.CLASSIC, 1, StoredEngine.CONNECT, 1));
    private final List<ReportFolder> folders = new ArrayList<>();
    private Instant since = Instant.MIN;

    private ParityCommand() {}

    /**
     * Runs the check. It throws instead of exiting, so a build tool can call it in its own JVM.
     *
     * @throws AssertionError if the check fails
     * @throws IllegalArgumentException with the usage, if the arguments are wrong
     */
    public static void run(String[] arguments) throws IOException {
        ParityCommand check = new ParityCommand();
        for (String argument : arguments) {
            try {
                check.take(argument);
            } catch (NumberFormatException | DateTimeParseException e) {
                throw new IllegalArgumentException("Bad value in " + argument + "\n" + USAGE, e);
            }
        }
        check.report();
    }

    private void take(String argument) {
        String value = argument.substring(argument.indexOf('=') + 1);
        switch (argument.substring(0, argument.length() - value.length())) {
            case "--min-classic=" -> minimum.put(StoredEngine.CLASSIC, Integer.parseUnsignedInt(value));
            case "--min-connect=" -> minimum.put(StoredEngine.CONNECT, Integer.parseUnsignedInt(value));
            case "--since=" -> since = Instant.parse(value);
            default -> {
                if (argument.startsWith("-")) {
                    throw new IllegalArgumentException("Unknown option " + argument + "\n" + USAGE);
                }
                folders.add(new ReportFolder(Path.of(argument)));
            }
        }
    }

    private void report() throws IOException {
        if (folders.isEmpty()) {
            throw new IllegalArgumentException(USAGE);
        }
        List<RunRecord> records = new ArrayList<>();
        for (ReportFolder folder : folders) {
            records.addAll(folder.records());
        }
        records.removeIf(record -> Instant.parse(record.finished()).isBefore(since));
        Report report = folders.get(0).report(records, minimum);
        String summary = "Engine parity: " + Markdown.verdict(report) + ". See "
                + folders.get(0).markdown();
        if (!report.problems().isEmpty()) {
            throw new AssertionError(summary);
        }
        System.out.println(summary);
    }
}
