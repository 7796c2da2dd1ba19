package dev.rowsmith.assertions.internal.report;

import dev.rowsmith.assertions.internal.compare.Diff;
import dev.rowsmith.assertions.internal.rule.Side;
import dev.rowsmith.assertions.internal.rule.StructRule;
import dev.rowsmith.assertions.internal.rule.StructRule.Member;
import dev.rowsmith.assertions.internal.text.Cells;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * The unmatched rows, with each missing row paired to an unexpected one that is probably its changed version. This
 * affects only the message, never the verdict.
 *
 * @param exhaustive whether the search covered every missing row
 */
record NearMatches(List<Pair> pairs, List<Row> missing, List<Row> unexpected, boolean exhaustive) {
    /** The most cells to compare in search of look-alikes. */
    private static final long BUDGET = 2_000_000;

    record Pair(Row expected, Row actual) {}

    static NearMatches of(Diff diff) {
        StructRule rule = diff.rule();
        List<Row> missing =
                diff.missing().stream().sorted(rule.order(Side.EXPECTED)).toList();
        List<Row> unexpected =
                diff.unexpected().stream().sorted(rule.order(Side.ACTUAL)).toList();
        StructRule key = rule.only(Member::isKey);
        int[] partners = new int[missing.size()];
        Arrays.fill(partners, -1);
        int tried = missing.size();
        if (!key.members().isEmpty()) {
            byKey(key, missing, unexpected, partners);
        } else if (!missing.isEmpty() && !unexpected.isEmpty()) {
            long perRow = Math.max(1, (long) unexpected.size() * rule.members().size());
            tried = (int) Math.min(missing.size(), Math.max(RowTable.ROWS, BUDGET / perRow));
            byLikeness(rule.members(), missing.subList(0, tried), unexpected, partners);
        }
        List<Pair> pairs = new ArrayList<>();
        List<Row> alone = new ArrayList<>();
        BitSet taken = new BitSet();
        for (int i = 0; i < partners.length; i++) {
            if (partners[i] < 0) {
                alone.add(missing.get(i));
            } else {
                pairs.add(new Pair(missing.get(i), unexpected.get(partners[i])));
                taken.set(partners[i]);
            }
        }
        List<Row> extra = IntStream.range(0, unexpected.size())
                .filter(i -> !taken.get(i))
                .mapToObj(unexpected::get)
                .toList();
        return new NearMatches(pairs, alone, extra, tried == missing.size());
    }

    private static void byKey(StructRule key, List<Row> missing, List<Row> unexpected, int[] partners) {
        Map<@Nullable Object, Queue<Integer>> waiting = new HashMap<>();
        for (int i = 0; i < unexpected.size(); i++) {
            waiting.computeIfAbsent(key.key(unexpected.get(i), Side.ACTUAL), any -> new ArrayDeque<>())
                    .add(i);
        }
        for (int i = 0; i < missing.size(); i++) {
            Queue<Integer> same = waiting.get(key.key(missing.get(i), Side.EXPECTED));
            if (same != null && !same.isEmpty()) partners[i] = same.remove();
        }
    }

    /** Pairs rows that agree in at least half their columns, the most alike first. */
    private static void byLikeness(List<Member> members, List<Row> missing, List<Row> unexpected, int[] partners) {
        String[][] wanted = appearances(members, missing, Side.EXPECTED);
        String[][] found = appearances(members, unexpected, Side.ACTUAL);
        record Candidate(int missing, int unexpected, int alike) {}
        List<Candidate> candidates = new ArrayList<>();
        for (int i = 0; i < missing.size(); i++) {
            for (int j = 0; j < unexpected.size(); j++) {
                int alike = 0;
                for (int column = 0; column < members.size(); column++) {
                    Member member = members.get(column);
                    // Values that merely print alike count too, since only a paired row shows their exact difference.
                    if (Cells.alike(wanted[i][column], found[j][column])
                            || (!member.rule().isExact() && member.matches(unexpected.get(j), missing.get(i)))) {
                        alike++;
                    }
                }
                if (2 * alike >= members.size() || (wanted.length == 1 && found.length == 1 && members.size() == 1))
                    candidates.add(new Candidate(i, j, alike));
            }
        }
        candidates.sort(Comparator.comparingInt(candidate -> -candidate.alike()));
        BitSet taken = new BitSet();
        for (Candidate candidate : candidates) {
            if (partners[candidate.missing()] < 0 && !taken.get(candidate.unexpected())) {
                partners[candidate.missing()] = candidate.unexpected();
                taken.set(candidate.unexpected());
            }
        }
    }

    private static String[][] appearances(List<Member> members, List<Row> rows, Side side) {
        return rows.stream()
                .map(row -> members.stream()
                        .map(member -> Cells.appearance(member.print(row, side)))
                        .toArray(String[]::new))
                .toArray(String[][]::new);
    }
}
