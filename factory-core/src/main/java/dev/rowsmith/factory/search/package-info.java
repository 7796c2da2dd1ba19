/** Finds the fewest rows that have some effect on a query, for code that runs tests. A test does not need it. */
@NullMarked
package dev.rowsmith.factory.search;

import org.jspecify.annotations.NullMarked;
