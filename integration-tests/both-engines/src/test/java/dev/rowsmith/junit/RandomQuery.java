package dev.rowsmith.junit;

import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Seeded SQL that stacks joins, aggregates, windows and set operations on a few rows. Every step has the columns
 * {@code k INT, n BIGINT, d DOUBLE, m DECIMAL(12,2), s STRING}. The data has the values on which plans can differ:
 * zeros, nulls, ties, text that is no number, and numbers that overflow or do not add up exactly.
 */
final class RandomQuery {
    private final Random random;

    private RandomQuery(long seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
    }

    static String of(long seed) {
        RandomQuery query = new RandomQuery(seed);
        return query.step(1 + query.random.nextInt(2))
                + query.pick("", "", "", " ORDER BY k, n", " ORDER BY s DESC, d, m, k, n");
    }

    private String step(int depth) {
        if (depth == 0) {
            return "SELECT * FROM VALUES " + repeat(3 + random.nextInt(4), this::row) + " AS t(k, n, d, m, s)";
        }
        String from = " FROM (" + step(depth - 1) + ") a";
        String step = switch (random.nextInt(7)) {
            case 0, 1 ->
                "SELECT " + pick("", "/*+ BROADCAST(b) */ ") + "a.k, b.n, a.d, b.m, a.s" + from
                        + pick(" JOIN", " JOIN", " LEFT JOIN", " RIGHT JOIN", " FULL JOIN") + " (" + step(0) + ") b ON "
                        + pick(
                                "a.k = b.k",
                                "a.k <=> b.k",
                                "a.k = b.n AND a.d <= b.d",
                                "a.s = b.s",
                                "a.d = b.d",
                                "a.k < b.k");
            case 2, 3 ->
                "SELECT k, " + pick("sum(n)", "count(DISTINCT n)", "max(n) div count(d)", "sum(n * 2)")
                        + " AS n, " + pick("sum(d)", "min(d)", "max(d)", "avg(n)", "avg(DISTINCT d)") + " AS d, "
                        + "CAST(" + pick("sum(m)", "avg(m)", "min(m)") + " AS DECIMAL(12,2)) AS m, "
                        + pick("max(s)", "min(s) FILTER (WHERE n > 0)", "max(s)", "first(s)") + " AS s" + from
                        + " GROUP BY " + pick("k", "k", "k, s", "ROLLUP(k)");
            case 4 ->
                "SELECT k, " + pick("sum(n)", "rank()", "row_number()", "lag(n)", "count(d)", "ntile(2)")
                        + " OVER (" + pick("PARTITION BY k ", "") + "ORDER BY " + pick("n", "s, d", "m DESC, n, s")
                        + ") + 0L AS n, d, m, s" + from;
            case 5 ->
                "SELECT *" + from + pick(" UNION ", " UNION ALL ", " EXCEPT ", " INTERSECT ALL ", " EXCEPT ALL ")
                        + step(0);
            default -> "SELECT *" + from + " WHERE k " + pick("IN", "NOT IN") + " (SELECT k FROM (" + step(0) + "))";
        };
        return "SELECT k, " + number() + " AS n, " + pick("d", "d", "d * 2", "-d", "nanvl(d, 1D)") + " AS d, m, "
                + pick("s", "s", "upper(s)", "concat_ws('-', s, k)", "substring(s, k)", "string(m)") + " AS s FROM ("
                + step + ") WHERE " + condition()
                + pick("", "", "", "", "", "", "", "", "", "", " LIMIT 1000", " LIMIT 2");
    }

    private String number() {
        return pick("n", "n", "n", "n + k", "coalesce(n, 7) % 3", "if(k = 0, 0, n div k)", "n * 3", "greatest(n, k)");
    }

    private String condition() {
        return pick(
                "true",
                "true",
                "n IS NOT NULL OR d > 0",
                "k IN (1, 2) OR s LIKE 'a%'",
                "m * 2 < 100",
                "(k <> 0 AND n / k > -9 AND n / k < 9) IS NOT FALSE",
                "(s RLIKE '^[0-9]+$' AND int(s) > 0 AND int(s) < 99) IS NOT FALSE");
    }

    private String row() {
        return "(CAST(" + pick("1", "1", "2", "2", "3", rarely("0", "NULL")) + " AS INT), CAST("
                + pick("1", "2", "5", "-4", "NULL", rarely("9223372036854775807", "-9223372036854775807", "0"))
                + " AS BIGINT), CAST("
                + pick("1.5", "0.25", "0", "NULL", rarely("'-0.0'", "0.1", "1e16", "'NaN'")) + " AS DOUBLE), CAST("
                + pick("1.10", "2.25", "-0.01", "NULL", "70") + " AS DECIMAL(12,2)), CAST("
                + pick("'7'", "'12'", "'3'", "NULL", rarely("'a'", "''", "'é'")) + " AS STRING))";
    }

    private String rarely(String... choices) {
        return random.nextInt(3) == 0 ? pick(choices) : "1";
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static String repeat(int times, Supplier<String> item) {
        return IntStream.range(0, times).mapToObj(i -> item.get()).collect(Collectors.joining(", "));
    }
}
