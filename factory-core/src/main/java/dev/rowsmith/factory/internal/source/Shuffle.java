package dev.rowsmith.factory.internal.source;

import static org.apache.spark.sql.functions.greatest;

import java.util.Comparator;
import java.util.stream.LongStream;

/**
 * A pseudo-random permutation of the numbers from 0 up to a size. Different salts give unrelated permutations.
 *
 * <p>It is a Feistel network: a number is split into the row and column of a nearly square grid, and each round adds a
 * hash of one to the other. Three rounds are the fewest that look random, and each further one would make Spark's
 * expression 50% larger.
 */
final class Shuffle {
    private static final int WIDTHS_TRIED = 64;

    private Shuffle() {}

    static Index of(long size, long salt) {
        long width = width(size);
        long height = size / width;
        Index column = Index.POSITION.mod(width);
        Index row = moved(Index.POSITION.div(width), column, height, Index.salt(salt, "first"));
        column = moved(column, row, width, Index.salt(salt, "second"));
        row = moved(row, column, height, Index.salt(salt, "third"));
        Index cell = row.times(width).plus(column);
        long cells = width * height;
        return cells == size
                ? cell
                : keepingRest(cell, cells).plus(Math.floorMod(salt, size)).mod(size);
    }

    /** The width that leaves the fewest numbers outside the grid. */
    private static long width(long size) {
        long side = (long) Math.ceil(Math.sqrt((double) size));
        return LongStream.range(side, side + Math.min(side, WIDTHS_TRIED))
                .boxed()
                .min(Comparator.comparingLong(width -> size % width))
                .orElseThrow();
    }

    private static Index moved(Index digit, Index by, long base, long salt) {
        return digit.plus(Index.uniform(salt, base).at(by)).mod(base);
    }

    /**
     * Maps the few numbers that do not fit the grid to themselves. It uses arithmetic instead of CASE WHEN, inside
     * which Spark would not eliminate common subexpressions.
     */
    private static Index keepingRest(Index cell, long cells) {
        Index beyond = Index.POSITION.div(cells);
        return new Index(
                p -> Math.max(cell.at(p), p * beyond.at(p)), p -> greatest(cell.at(p), p.multiply(beyond.at(p))));
    }
}
