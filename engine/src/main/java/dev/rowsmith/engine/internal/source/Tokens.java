package dev.rowsmith.engine.internal.source;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words and signs of SQL text. Quotes, escapes and margins are left out, since a string in code changes them. */
final class Tokens {
    private static final Pattern TOKEN =
            Pattern.compile("(?U)\\\\[nrt]|\\w*_[0-9a-f]{32}(?: +AS `[^`]*`)?|(\\w+|[^\\s\\w\\\\\"`|])");
    private static final Pattern STRING = Pattern.compile(
            "(\"\"\"(?s:.*?)\"\"\"|\"(?:[^\"\\\\\n]++|\\\\.)*+\")|'(?:\\\\.|[^'\\\\])'|//.*|/\\*(?s:.*?)\\*/");

    private final List<MatchResult> matches = new ArrayList<>();
    private final List<String> words = new ArrayList<>();
    private final Map<String, List<Integer>> positions = new HashMap<>();

    private Tokens() {}

    /** The views that {@code TempViews.sql} puts in place of tables are left out too. */
    static Tokens ofSql(String text) {
        Tokens tokens = new Tokens();
        tokens.add(TOKEN.matcher(text));
        return tokens;
    }

    /** Those of all string literals in Java or Scala code, so that a text may be put together from several. */
    static Tokens ofStringsIn(String code) {
        Tokens tokens = new Tokens();
        Matcher token = TOKEN.matcher(code);
        for (Matcher string = STRING.matcher(code); string.find(); ) {
            if (string.start(1) >= 0) {
                tokens.add(token.region(string.start(), string.end()));
            }
        }
        return tokens;
    }

    int size() {
        return words.size();
    }

    String word(int position) {
        return words.get(position);
    }

    int start(int position) {
        return matches.get(position).start();
    }

    int end(int position) {
        return matches.get(position).end();
    }

    List<Integer> positionsOf(String word) {
        return positions.getOrDefault(word, List.of());
    }

    /** False outside either text. */
    boolean agree(int position, Tokens other, int otherPosition) {
        return Math.min(position, otherPosition) >= 0
                && position < size()
                && otherPosition < other.size()
                && word(position).equals(other.word(otherPosition));
    }

    private void add(Matcher token) {
        while (token.find()) {
            if (token.start(1) >= 0) {
                positions
                        .computeIfAbsent(token.group(), word -> new ArrayList<>())
                        .add(words.size());
                words.add(token.group());
                matches.add(token.toMatchResult());
            }
        }
    }
}
