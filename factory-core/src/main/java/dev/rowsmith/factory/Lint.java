package dev.rowsmith.factory;

import dev.rowsmith.factory.internal.table.Definition;
import dev.rowsmith.factory.internal.table.Family;
import dev.rowsmith.factory.internal.table.Linker;
import dev.rowsmith.factory.internal.table.Plan;
import dev.rowsmith.factory.internal.table.Request;
import dev.rowsmith.factory.internal.table.RowMaker;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.spark.sql.SparkSession;

/** Makes a factory's default rows and a row of each trait, and reports all that fails together. */
final class Lint {
    /** Enough rows to meet values that only some draws give. */
    private static final int SAMPLE = 100;

    private Lint() {}

    static void check(Definition table, Map<String, RowSpec> traits, Supplier<SparkSession> spark) {
        Map<String, String> faults = new LinkedHashMap<>();
        attempt("defaults", faults, () -> {
            Plan plan = Family.forRows(table);
            RowMaker.make(
                    plan,
                    RowSpec.defaults()
                            .times((int) Math.min(SAMPLE, plan.capacity()))
                            .requests(),
                    spark);
        });
        traits.forEach((name, trait) -> attempt("trait " + name, faults, () -> {
            List<Request> rows = trait.requests();
            if (rows.stream().allMatch(row -> row.children().isEmpty())) {
                RowMaker.make(Family.forRows(table), rows, spark);
            } else {
                Linker.link(spark.get(), List.of(new Request.Children(table, rows)), Family::forRows);
            }
        }));
        if (!faults.isEmpty()) {
            throw new AssertionError(faults.entrySet().stream()
                    .map(fault -> "\n  " + fault.getValue() + ": " + fault.getKey())
                    .collect(Collectors.joining(
                            "",
                            faults.size() + (faults.size() == 1 ? " fault in " : " faults in ") + table.label() + ":",
                            "")));
        }
    }

    /** Records a fault under its message, so that a fault in the defaults is not reported again for each trait. */
    private static void attempt(String what, Map<String, String> faults, Runnable make) {
        try {
            make.run();
        } catch (IllegalArgumentException fault) {
            faults.merge(
                    String.valueOf(fault.getMessage()),
                    what,
                    (first, next) -> first.equals("defaults") ? first : first + ", " + next);
        }
    }
}
