package dev.rowsmith.factory.internal.sql;

import dev.rowsmith.factory.internal.sql.Qualifiers.Qualifier;
import dev.rowsmith.values.Names;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.antlr.v4.runtime.TokenStreamRewriter;
import org.apache.spark.sql.SparkSession;

/** Replaces the given tables in SQL text by views, and changes nothing else. */
public final class SqlRewriter {
    private SqlRewriter() {}

    /** Calls {@code register} for each table's view only once the statement is known to be safe to run. */
    public static String rewrite(
            SparkSession spark,
            String sql,
            Map<String, Object> parameters,
            Collection<String> tables,
            MustRead mustRead,
            UnaryOperator<String> register) {
        Session session = new Session(spark, parameters);
        GivenTables given = new GivenTables(tables, session);
        Statement statement = session.parse(sql);
        List<TableUse> uses = TableUse.in(statement, session);
        given.check(statement, uses, mustRead);

        Qualifiers qualifiers = new Qualifiers(statement, uses, session);
        Map<String, String> views = new HashMap<>();
        for (TableUse use : uses) {
            given.find(use.name())
                    .ifPresent(table ->
                            replace(use, views.computeIfAbsent(table, register), qualifiers, statement.editor()));
        }
        return statement.editor().getText();
    }

    /**
     * The view takes the table's last part as its alias, so that Spark resolves {@code fx_rate.rate} by its own rules.
     * An alias has one part, though, so where that would lose a distinction the columns name the view instead.
     */
    private static void replace(TableUse use, String view, Qualifiers qualifiers, TokenStreamRewriter editor) {
        editor.replace(use.node().first(), use.node().last(), " " + view + " ");
        if (use.hasAlias()) {
            return;
        }
        List<Qualifier> columns = qualifiers.of(use);
        boolean aliased = use.aliasPlace().isPresent()
                && !(columns.stream().anyMatch(column -> column.parts().size() > 1) && qualifiers.sharesLastPart(use));
        String qualifier = aliased ? Names.quote(use.lastPart()) : view;
        if (aliased) {
            editor.insertAfter(use.aliasPlace().orElseThrow().last(), " AS " + qualifier + " ");
        }
        for (Qualifier column : columns) {
            List<Node> parts = column.parts();
            if (!aliased || parts.size() > 1) {
                editor.replace(parts.get(0).first(), parts.get(parts.size() - 1).last(), " " + qualifier);
            }
        }
    }
}
