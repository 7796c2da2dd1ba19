package dev.rowsmith.benchmarks;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the Maven plugin gains, and what its JVM options cost a large job. Every guard is on. */
final class PluginBenchmarks {
    private static final int SAVES = 12;

    private final UserProject project = new UserProject();
    private final Results results;
    private final List<String> engines;
    private final int rounds;

    PluginBenchmarks(Results results, List<String> engines, int rounds) throws IOException, InterruptedException {
        this.results = results;
        this.engines = engines;
        this.rounds = rounds;
    }

    /** The small tests in JVMs with the options of the goal prepare, and without. */
    void prepare() throws IOException, InterruptedException {
        for (String engine : engines) {
            Map<String, Fork> sides = new LinkedHashMap<>();
            sides.put("spark-fast-tests", new Fork(PeerSuite.class, engine).on(project));
            sides.put("spark-fast-tests with prepare", new Fork(PeerSuite.class, engine).preparedBy(project, false));
            sides.put("Rowsmith with prepare", new Fork(RowsmithSuite.class, engine).preparedBy(project, false));
            sides.put("Rowsmith with smallData", new Fork(RowsmithSuite.class, engine).preparedBy(project, true));
            sides.put(
                    "Spark's floor with prepare",
                    new Fork(FloorSuite.class, engine)
                            .with("bench.profile", "true")
                            .preparedBy(project, false));
            for (int round = 0; round < rounds; round++) {
                for (Map.Entry<String, Fork> side : sides.entrySet()) {
                    Fork.Outcome all =
                            side.getValue().with("bench.tests", "200").run();
                    Fork.Outcome one = side.getValue().with("bench.tests", "1").run();
                    results.add(engine, "200 small tests, whole process", side.getKey(), all.millis());
                    results.add(engine, "200 small tests, per warm test", side.getKey(), all.millisPerWarmTest());
                    for (Fork.Outcome run : List.of(all, one)) {
                        results.add(
                                engine, "JVM start to the first verdict", side.getKey(), run.millisToFirstVerdict());
                    }
                }
            }
        }
    }

    /** From saving the job to its test's verdict. The peer runs on Classic for both engines, which favours it. */
    void watch() throws IOException, InterruptedException {
        String work = "from a save to the verdict of one test";
        for (String engine : engines) {
            project.saveJob(true);
            Process maven = project.start("rowsmith:watch", "-Dtest=RowsmithTest", "-Drowsmith.mode=" + engine);
            try (BufferedReader output = maven.inputReader(StandardCharsets.UTF_8);
                    Writer keyboard = maven.outputWriter(StandardCharsets.UTF_8)) {
                awaitVerdict(output, true);
                for (int save = 0; save < SAVES * rounds; save++) {
                    // Nobody saves again within a second.
                    Thread.sleep(1_000);
                    boolean right = save % 2 == 1;
                    long start = System.nanoTime();
                    project.saveJob(right);
                    awaitVerdict(output, right);
                    results.add(engine, work, "rowsmith:watch", (System.nanoTime() - start) / 1e6);
                }
                keyboard.write("q\n");
                keyboard.flush();
                maven.waitFor();
            } finally {
                maven.destroy();
            }
        }
        for (int round = 0; round <= rounds; round++) {
            project.saveJob(true);
            double peer =
                    project.run("test", "-Dtest=PeerTest", "-DargLine=--add-opens=java.base/java.nio=ALL-UNNAMED");
            engines.forEach(engine -> results.add(engine, work, "mvn test with spark-fast-tests", peer));
        }
    }

    /** Large jobs on stock Spark in a stock JVM, and then with Rowsmith's profile and the options of prepare. */
    void largeJobs() throws IOException, InterruptedException {
        for (String engine : engines) {
            for (Class<?> work : List.of(LargeWork.class, GenerateWork.class, UsersJobsWork.class)) {
                largeJob(
                        "stock",
                        work,
                        new Fork(work, engine).with("rowsmith.profile", "stock").on(project));
                largeJob("Rowsmith's defaults with prepare", work, new Fork(work, engine).preparedBy(project, false));
            }
        }
    }

    private void largeJob(String side, Class<?> work, Fork fork) throws IOException, InterruptedException {
        Fork.Outcome outcome = fork.with("bench.alone", "true")
                .with("bench.rounds", Integer.toString(rounds))
                .run();
        outcome.laps().forEach(lap -> results.add(fork.engine(), lap.work(), side, lap.millis()));
        results.add(fork.engine(), work.getSimpleName() + ", whole process with its warm-up", side, outcome.millis());
    }

    /** The verdicts alternate, so one that is stale ends the benchmark. */
    private static void awaitVerdict(BufferedReader output, boolean passes) throws IOException {
        StringBuilder printed = new StringBuilder();
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            printed.append(line).append('\n');
            if (line.startsWith(passes ? "PASSED: 1 passed (round " : "FAILED: 1 failed, 0 passed (round ")) return;
            if (line.contains(" (round ")) break;
        }
        throw new IllegalStateException("The watch gave a wrong verdict:\n" + printed);
    }
}
