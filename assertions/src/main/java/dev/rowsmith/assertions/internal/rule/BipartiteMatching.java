package dev.rowsmith.assertions.internal.rule;

import dev.rowsmith.assertions.internal.rule.CandidateIndex.Point;
import dev.rowsmith.assertions.internal.rule.CandidateIndex.Query;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A maximum bipartite matching of actual and expected values, for a rule that is not transitive, such as a tolerance.
 * Sorting both sides is not enough: (1.00, 5) and (1.01, 2) can match (1.01, 5) and (1.00, 2).
 *
 * <p>This is the algorithm of Hopcroft and Karp, after a greedy pass. Each phase layers the graph by a breadth-first
 * search, and then follows the layers to disjoint augmenting paths. The edges are never listed: a
 * {@link CandidateIndex} finds the next neighbour that has not been visited, so a phase costs about as much as a sort,
 * however dense the graph is.
 */
final class BipartiteMatching<T> {
    private static final int FREE = -1;

    /**
     * The last few pairs take the most phases to find. A search that cannot end in a perfect matching may stop after
     * this many.
     */
    private static final int PHASES_ALWAYS_RUN = 10;

    private final List<T> actual;
    private final CandidateIndex<T> index;
    private final List<Query<T>> expected;
    private final int[] partnerOfActual;
    private final BitSet paired = new BitSet();

    /** Whether some value is known to stay unpaired in every matching. */
    private boolean noPerfectMatching;

    /** The current path: in each layer an expected value, and the actual value that it would take. */
    private final int[] expectedOnPath;

    private final int[] actualOnPath;

    BipartiteMatching(ValueRule rule, List<Axis> axes, List<T> actual, List<T> expected) {
        this.actual = actual;
        this.index = CandidateIndex.of(rule, axes, actual);
        this.expected =
                expected.stream().map(index::query).sorted(index.sweepOrder()).toList();
        this.partnerOfActual = new int[actual.size()];
        this.expectedOnPath = new int[expected.size() + 1];
        this.actualOnPath = new int[expected.size()];
        this.noPerfectMatching = actual.size() != expected.size();
        Arrays.fill(partnerOfActual, FREE);
    }

    /**
     * Pairs values, and returns whether the matching is a maximum.
     *
     * @param mayGiveUp whether to stop early once it is proven that not all values can be paired
     */
    boolean run(boolean mayGiveUp) {
        // The greedy pass is a phase with all values in one layer.
        List<CandidateIndex<T>.Pool> layers = List.of(index.newPool());
        for (int phase = 0; !layers.isEmpty(); phase++) {
            if (mayGiveUp && noPerfectMatching && phase > PHASES_ALWAYS_RUN) return false;
            for (int root : unpaired()) augment(root, layers);
            layers = layers();
        }
        return true;
    }

    void addUnpaired(Matching.Unmatched<T> left) {
        for (int wanted : unpaired()) left.missing().add(expected.get(wanted).expected());
        for (int found = 0; found < actual.size(); found++) {
            if (partnerOfActual[found] == FREE) left.unexpected().add(actual.get(found));
        }
    }

    private List<Integer> unpaired() {
        return IntStream.range(0, expected.size())
                .filter(wanted -> !paired.get(wanted))
                .boxed()
                .toList();
    }

    /**
     * The breadth-first layers: the actual values, by their distance from the unpaired expected ones along alternating
     * paths. Empty if no augmenting path is left.
     */
    private List<CandidateIndex<T>.Pool> layers() {
        if (paired.cardinality() == actual.size()) return List.of();
        CandidateIndex<T>.Pool unvisited = index.newPool();
        List<List<Point<T>>> layers = new ArrayList<>();
        int useful = 0;
        int freeInReach = 0;
        for (List<Integer> frontier = unpaired(); !frontier.isEmpty(); ) {
            List<Point<T>> layer = new ArrayList<>();
            for (int wanted : frontier) layer.addAll(unvisited.takeAll(expected.get(wanted)));
            layers.add(layer);
            frontier = layer.stream()
                    .map(point -> partnerOfActual[point.index()])
                    .filter(partner -> partner != FREE)
                    .toList();
            if (frontier.size() < layer.size()) useful = layers.size();
            freeInReach += layer.size() - frontier.size();
        }
        // Hall's condition: each unpaired expected value needs a free actual one of its own.
        noPerfectMatching |= freeInReach < expected.size() - paired.cardinality();
        return layers.subList(0, useful).stream()
                .map(layer -> index.only(layer).newPool())
                .toList();
    }

    /** Searches depth first for an augmenting path from an unpaired expected value, and flips the pairs along it. */
    private void augment(int root, List<CandidateIndex<T>.Pool> layers) {
        expectedOnPath[0] = root;
        for (int depth = 0; depth >= 0; ) {
            Point<T> next = depth < layers.size() ? layers.get(depth).take(expected.get(expectedOnPath[depth])) : null;
            if (next == null) {
                depth--;
                continue;
            }
            actualOnPath[depth++] = next.index();
            expectedOnPath[depth] = partnerOfActual[next.index()];
            if (expectedOnPath[depth] == FREE) {
                for (int step = 0; step < depth; step++) partnerOfActual[actualOnPath[step]] = expectedOnPath[step];
                paired.set(root);
                return;
            }
        }
    }
}
