package dev.rowsmith.benchmarks;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;

/** Times several ways to do one piece of work, called sides. Each round runs every side once, after a warm-up. */
final class Race {
    /** Whether only Rowsmith's side runs, as when the same work is timed on other settings. */
    static final boolean ALONE = Boolean.getBoolean("bench.alone");

    private static final int ROUNDS = Integer.getInteger("bench.rounds", 3);

    private final String work;
    private final List<Side> sides = new ArrayList<>();

    private record Side(String name, Runnable task, double scale) {}

    Race(String work) {
        this.work = work;
    }

    Race(String work, Runnable rowsmith) {
        this(work);
        sides.add(new Side("Rowsmith", rowsmith, 1));
    }

    Race against(String side, Runnable task) {
        return against(side, task, 1);
    }

    Race against(String side, Runnable task, double scale) {
        if (!ALONE) sides.add(new Side(side, task, scale));
        return this;
    }

    /** Runs {@code factor} times the usual number of rounds. */
    void run(int warmUps, int factor) {
        for (int round = 0; round < warmUps; round++)
            sides.forEach(side -> side.task().run());
        for (int round = 0; round < ROUNDS * factor; round++) {
            for (Side side : sides) {
                // Slow work runs few rounds, so a collection of the previous side's garbage would skew its median.
                if (factor == 1) System.gc();
                time(work, side.name(), side.scale(), side.task());
            }
        }
    }

    /** Races one size of input against ten times that size. {@code prepare} is not timed, and returns the work. */
    static void grow(String work, int size, String unit, IntFunction<Runnable> prepare) {
        Race race = new Race(work);
        for (int amount : new int[] {size, 10 * size}) {
            race.against(String.format(Locale.ROOT, "%,d %s", amount, unit), prepare.apply(amount));
        }
        race.run(1, 1);
    }

    /** Times one run. The time is multiplied by {@code scale}, for a side that does only a part of the work. */
    static void time(String work, String side, double scale, Runnable task) {
        long start = System.nanoTime();
        task.run();
        System.out.println(
                String.join("\t", Child.LAP, work, side, Double.toString(scale * (System.nanoTime() - start) / 1e6)));
    }

    /** A side that must reject what it is given, with an error that mentions the text. */
    static Runnable rejecting(String text, Runnable check) {
        return () -> assertThatThrownBy(check::run).hasMessageContaining(text);
    }
}
