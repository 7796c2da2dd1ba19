package dev.rowsmith.benchmarks;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Collects times, and prints each side's median, its spread, and its ratio to the first side of the same work. */
final class Results {
    private record Work(String engine, String name) {}

    private final Map<Work, Map<String, List<Double>>> times = new LinkedHashMap<>();

    static String label(String engine) {
        return engine.equals("local") ? "Classic" : "Connect";
    }

    void add(String engine, String work, String side, double millis) {
        times.computeIfAbsent(new Work(engine, work), any -> new LinkedHashMap<>())
                .computeIfAbsent(side, any -> new ArrayList<>())
                .add(millis);
    }

    String drain() {
        if (times.isEmpty()) return "";
        StringBuilder table = new StringBuilder(
                "\n| work | engine | side | median ms | least to most | runs | ratio to first |\n|---|---|---|--:|--:|--:|--:|\n");
        times.forEach((work, sides) -> {
            double first = median(sides.values().iterator().next());
            sides.forEach((side, millis) -> table.append(String.format(
                    Locale.ROOT,
                    "| %s | %s | %s | %,.2f | %,.2f to %,.2f | %d | %.2f |%n",
                    work.name(),
                    label(work.engine()),
                    side,
                    median(millis),
                    Collections.min(millis),
                    Collections.max(millis),
                    millis.size(),
                    median(millis) / first)));
        });
        times.clear();
        return table.toString();
    }

    private static double median(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }
}
