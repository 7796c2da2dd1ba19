package dev.rowsmith.factory.internal.sql;

import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.jspecify.annotations.Nullable;

/**
 * SQL text and what a test wants done with it.
 *
 * @param tables frames for tables that the text must each read
 * @param relatedTables frames for tables of which the text must read at least one
 * @param ctes frames that stand for common table expressions
 * @param selectedCte the common table expression to run in place of the whole statement, if any
 */
public record SqlRequest(
        String text,
        Map<String, Object> parameters,
        Map<String, Dataset<?>> tables,
        Map<String, Dataset<?>> relatedTables,
        Map<String, Dataset<?>> ctes,
        @Nullable String selectedCte) {}
