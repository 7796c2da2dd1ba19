package dev.rowsmith.assertions.internal.rule;

import static dev.rowsmith.assertions.internal.rule.CandidateIndex.NONE;

import dev.rowsmith.assertions.internal.rule.CandidateIndex.Query;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * A maximum bipartite matching of actual and expected values, for a rule that is not transitive, such as a tolerance.
 * Sorting both sides is not enough: (1.00, 5) and (1.01, 2) can match (1.01, 5) and (1.00, 2).
 *
 * <p>This is the algorithm of Pothen and Fan. A greedy pass is followed by phases of depth-first searches for augmenting
 * paths, and a phase visits each actual value once. The edges are never listed: a {@link CandidateIndex} finds the next
 * neighbour that has not been visited, so a phase costs about as much as a sort, however dense the graph is.
 */
final class BipartiteMatching<T> {
    private final CandidateIndex<T> actual;
    private final List<Query<T>> expected;
    private final CandidateIndex<T>.Pool free;
    private final int[] partnerOfActual;
    private final BitSet paired = new BitSet();

    /** The expected values that no free actual value matches. Values never become free again, so this stays true. */
    private final BitSet noFreeMatch = new BitSet();

    /** The current path: at each depth an expected value, and the actual value that it would take. */
    private final int[] expectedOnPath;

    private final int[] actualOnPath;

    BipartiteMatching(CandidateIndex<T> actual, List<T> expected) {
        this.actual = actual;
        this.expected =
                expected.stream().map(actual::query).sorted(actual.sweepOrder()).toList();
        this.free = actual.newPool();
        this.partnerOfActual = new int[actual.size()];
        this.expectedOnPath = new int[expected.size()];
        this.actualOnPath = new int[expected.size()];
        Arrays.fill(partnerOfActual, NONE);
    }

    void addUnpaired(Matching.Unmatched<T> left) {
        for (int wanted = 0; wanted < expected.size(); wanted++) {
            expectedOnPath[0] = wanted;
            endsAtFreeValue(0);
        }
        // Alternating the direction keeps the searches from taking the same long detours in every phase.
        boolean lowFirst = false;
        while (paired.cardinality() < Math.min(actual.size(), expected.size()) && runPhase(lowFirst))
            lowFirst = !lowFirst;
        for (int wanted = 0; wanted < expected.size(); wanted++) {
            if (!paired.get(wanted)) left.missing().add(expected.get(wanted).expected());
        }
        for (int found = 0; found < actual.size(); found++) {
            if (partnerOfActual[found] == NONE) left.unexpected().add(actual.get(found));
        }
    }

    /** Returns whether the matching grew. If it did not, it is a maximum. */
    private boolean runPhase(boolean lowFirst) {
        CandidateIndex<T>.Pool unvisited = actual.newPool();
        boolean grew = false;
        for (int root = paired.nextClearBit(0); root < expected.size(); root = paired.nextClearBit(root + 1)) {
            grew |= augment(root, unvisited, lowFirst);
        }
        return grew;
    }

    private boolean augment(int root, CandidateIndex<T>.Pool unvisited, boolean lowFirst) {
        expectedOnPath[0] = root;
        for (int depth = 0; depth >= 0; ) {
            if (endsAtFreeValue(depth)) return true;
            int next = unvisited.take(expected.get(expectedOnPath[depth]), lowFirst);
            if (next == NONE) {
                depth--;
            } else {
                actualOnPath[depth++] = next;
                expectedOnPath[depth] = partnerOfActual[next];
            }
        }
        return false;
    }

    /** If a free value matches the end of the path, gives each expected value on the path its new partner. */
    private boolean endsAtFreeValue(int depth) {
        int last = expectedOnPath[depth];
        int found = noFreeMatch.get(last) ? NONE : free.take(expected.get(last), true);
        if (found == NONE) {
            noFreeMatch.set(last);
            return false;
        }
        actualOnPath[depth] = found;
        for (int step = 0; step <= depth; step++) partnerOfActual[actualOnPath[step]] = expectedOnPath[step];
        paired.set(expectedOnPath[0]);
        return true;
    }
}
