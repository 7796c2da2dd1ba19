package dev.rowsmith.assertions.internal.rule;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A k-d tree of actual values, over the axes of a rule. It finds the matches of an expected value without trying all.
 */
@SuppressWarnings("ArrayRecordComponent") // its records are never compared or hashed
final class CandidateIndex<T> {
    private static final int NONE = -1;

    /** An actual value, its index in the list that was given, and its position on each axis. */
    record Point<T>(int index, T value, double[] position) {}

    /** An expected value, and the box in which its matches lie. */
    record Query<E>(E expected, double[] low, double[] high) {}

    private final ValueRule rule;
    private final List<Axis> axes;

    /** The tree, without pointers: the middle of each range is a node, and the two halves are its subtrees. */
    private final List<Point<T>> points;

    private final int[] splitAxis;
    private final int[] subtreeSize;

    private CandidateIndex(ValueRule rule, List<Axis> axes, List<Point<T>> points) {
        this.rule = rule;
        this.axes = axes;
        this.points = new ArrayList<>(points);
        this.splitAxis = new int[points.size()];
        this.subtreeSize = new int[points.size()];
        build(0, points.size(), NONE);
    }

    static <T> CandidateIndex<T> of(ValueRule rule, List<Axis> axes, List<T> actual) {
        List<Point<T>> points = new ArrayList<>();
        for (T value : actual) {
            points.add(new Point<>(
                    points.size(),
                    value,
                    axes.stream()
                            .mapToDouble(axis -> axis.position(value, Side.ACTUAL))
                            .toArray()));
        }
        return new CandidateIndex<>(rule, axes, points);
    }

    /** An index of some of this one's points. */
    CandidateIndex<T> only(List<Point<T>> some) {
        return new CandidateIndex<>(rule, axes, some);
    }

    private void build(int from, int to, int sortedBy) {
        if (from == to) return;
        int node = (from + to) >>> 1;
        int axis = widestAxis(points.subList(from, to));
        if (axis != NONE && axis != sortedBy)
            points.subList(from, to).sort(Comparator.comparingDouble(point -> point.position()[axis]));
        splitAxis[node] = axis;
        subtreeSize[node] = to - from;
        build(from, node, axis);
        build(node + 1, to, axis);
    }

    /**
     * The axis along which the points are spread widest, in multiples of its tolerance. {@link #NONE} if the rule has
     * no axis.
     */
    private int widestAxis(List<Point<T>> some) {
        int widest = NONE;
        double most = -1;
        for (int axis = 0; axis < axes.size(); axis++) {
            double min = Double.POSITIVE_INFINITY;
            double max = Double.NEGATIVE_INFINITY;
            for (Point<T> point : some) {
                min = Math.min(min, point.position()[axis]);
                max = Math.max(max, point.position()[axis]);
            }
            double reach = axes.get(axis).rule().reach(Math.max(-min, max));
            double span = min == max ? 0 : (max - min) / reach;
            if (span > most) {
                widest = axis;
                most = span;
            }
        }
        return widest;
    }

    Query<T> query(T expected) {
        Query<T> query = new Query<>(expected, new double[axes.size()], new double[axes.size()]);
        for (int i = 0; i < axes.size(); i++) {
            double position = axes.get(i).position(expected, Side.EXPECTED);
            double reach = axes.get(i).rule().reach(position);
            query.low()[i] = position - reach;
            query.high()[i] = position + reach;
        }
        return query;
    }

    /** Orders queries along the axis that the tree splits first. */
    Comparator<Query<T>> sweepOrder() {
        int axis = points.isEmpty() ? NONE : splitAxis[points.size() >>> 1];
        return Comparator.comparingDouble(query -> axis == NONE ? 0 : query.high()[axis]);
    }

    /** All the values, as a set from which matches can be taken out. */
    Pool newPool() {
        return new Pool();
    }

    /** The values that have not been taken yet. A subtree with none left is not searched. */
    final class Pool {
        private final int[] remaining = subtreeSize.clone();
        private final BitSet taken = new BitSet();

        /** Takes out one value that matches, from the low end. Null if there is none. */
        @Nullable
        Point<T> take(Query<T> query) {
            int node = search(query, 0, points.size(), true);
            return node == NONE ? null : points.get(node);
        }

        List<Point<T>> takeAll(Query<T> query) {
            List<Point<T>> all = new ArrayList<>();
            for (Point<T> next = take(query); next != null; next = take(query)) all.add(next);
            return all;
        }

        boolean hasMatch(Query<T> query) {
            return search(query, 0, points.size(), false) != NONE;
        }

        private int search(Query<T> query, int from, int to, boolean take) {
            int node = (from + to) >>> 1;
            if (from == to || remaining[node] == 0) return NONE;
            int axis = splitAxis[node];
            double[] position = points.get(node).position();
            int found = axis == NONE || query.low()[axis] <= position[axis] ? search(query, from, node, take) : NONE;
            if (found == NONE && !taken.get(node) && matches(query, node)) {
                found = node;
                if (take) taken.set(node);
            }
            if (found == NONE && (axis == NONE || query.high()[axis] >= position[axis]))
                found = search(query, node + 1, to, take);
            if (found != NONE && take) remaining[node]--;
            return found;
        }
    }

    private boolean matches(Query<T> query, int node) {
        double[] position = points.get(node).position();
        for (int axis = 0; axis < position.length; axis++) {
            if (position[axis] < query.low()[axis] || position[axis] > query.high()[axis]) return false;
        }
        return rule.matches(points.get(node).value(), query.expected());
    }
}
