package dev.rowsmith.factory;

/**
 * How many rows some specs describe, counting children at every depth. It is worked out before any row is made, so that
 * specs past a limit are refused at once.
 *
 * @param depth how many levels of children lie below the specs' own rows
 */
record SpecSize(long rows, int depth) {
    /** Rows made on the client travel to Spark inside the query plan. */
    private static final int MAX_ROWS = 1_000_000;

    /** Each level is a recursive call while the rows are made. */
    private static final int MAX_DEPTH = 500;

    static final SpecSize NONE = new SpecSize(0, 0);

    SpecSize {
        if (rows > MAX_ROWS) {
            throw new IllegalArgumentException("Row specs make at most " + MAX_ROWS + " rows, not " + rows
                    + ". Children count too. Use generate(n) or generateRelated(n) for more.");
        }
        if (depth > MAX_DEPTH) {
            throw new IllegalArgumentException("withChildren nests at most " + MAX_DEPTH
                    + " levels deep. Set the foreign key on each row instead.");
        }
    }

    SpecSize plus(SpecSize other) {
        return new SpecSize(rows + other.rows, Math.max(depth, other.depth));
    }

    SpecSize times(long count) {
        return new SpecSize(rows * count, depth);
    }

    /** The size of one row that has these rows as its children. */
    SpecSize withParent() {
        return new SpecSize(rows + 1, rows == 0 ? 0 : depth + 1);
    }
}
