package dev.rowsmith.factory.internal.sql;

import java.util.List;
import org.antlr.v4.runtime.TokenStreamRewriter;
import org.apache.spark.sql.catalyst.parser.DataTypeParser$;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser;

/**
 * Parsed SQL text: its nodes, and an editor that leaves all other text as it is.
 *
 * <p>It is parsed through Spark's {@code DataTypeParser}, because the thin client has no other entry to the SQL
 * grammar. That class sets the grammar up as Spark does for a statement, and throws the same {@code ParseException}.
 */
public record ParsedSql(List<Node> nodes, TokenStreamRewriter editor) {
    static ParsedSql parse(String sql, boolean doubleQuotedIdentifiers) {
        return DataTypeParser$.MODULE$.parse(sql, (SqlBaseParser parser) -> {
            parser.double_quoted_identifiers = doubleQuotedIdentifiers;
            Node root = new Node(parser.compoundOrSingleStatement());
            return new ParsedSql(root.subtree(), new TokenStreamRewriter(parser.getTokenStream()));
        });
    }

    /** The unquoted parts of a name such as {@code silver.`fx rate`}. */
    static List<String> parseName(String name) {
        return DataTypeParser$.MODULE$.parse(
                name,
                (SqlBaseParser parser) -> new Node(parser.singleMultipartIdentifier())
                        .children().get(0).children().stream().map(Node::text).toList());
    }

    public List<Node> all(String... kinds) {
        return nodes.stream().filter(node -> node.is(kinds)).toList();
    }
}
