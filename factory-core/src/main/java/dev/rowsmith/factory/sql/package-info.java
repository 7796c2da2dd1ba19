/** What SQL text reads and defines, by Spark's own grammar, for code that runs tests. A test does not need it. */
@NullMarked
package dev.rowsmith.factory.sql;

import org.jspecify.annotations.NullMarked;
