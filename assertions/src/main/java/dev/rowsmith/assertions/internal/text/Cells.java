package dev.rowsmith.assertions.internal.text;

import dev.rowsmith.values.Quoting;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;

/** Cuts printed values down to a table cell without hiding what tells two of them apart. */
public final class Cells {
    private static final int WIDTH = 40;
    private static final int LEAD = 12;

    private Cells() {}

    public static String shorten(String printed) {
        return excerpt(printed, 0);
    }

    /** A long path keeps its end, which says most. */
    public static String shortenPath(String path) {
        return path.length() <= WIDTH
                ? path
                : path.substring(0, LEAD) + "..." + path.substring(path.length() - (WIDTH - LEAD - 3));
    }

    /** What a reader sees of a value in a table of rows. */
    public static String look(String printed) {
        return Normalizer.normalize(shorten(printed), Normalizer.Form.NFKC);
    }

    /** Whether two looks are the same, or differ only by letters of different scripts, as Latin and Cyrillic a do. */
    public static boolean alike(String one, String other) {
        if (one.length() != other.length()) return false;
        for (int i = 0; i < one.length(); i++) {
            char mine = one.charAt(i);
            char theirs = other.charAt(i);
            boolean ascii = mine < 128 && theirs < 128;
            if (mine != theirs && (ascii || Character.UnicodeScript.of(mine) == Character.UnicodeScript.of(theirs))) {
                return false;
            }
        }
        return true;
    }

    /** Two values that differ, each cut to the place where they part. */
    public static List<String> contrast(String one, String other) {
        List<String> shown = aroundFirstDifference(one, other);
        if (!alike(look(shown.get(0)), look(shown.get(1)))) return shown;
        return aroundFirstDifference(ascii(one), ascii(other));
    }

    private static String ascii(String printed) {
        return Quoting.escape(printed, point -> point > 127);
    }

    private static List<String> aroundFirstDifference(String one, String other) {
        int parting = Arrays.mismatch(one.toCharArray(), other.toCharArray());
        int from = parting < WIDTH - LEAD || Math.max(one.length(), other.length()) <= WIDTH ? 0 : parting - LEAD;
        return List.of(excerpt(one, from), excerpt(other, from));
    }

    private static String excerpt(String printed, int from) {
        int start = from > 0 && Character.isLowSurrogate(printed.charAt(from)) ? from - 1 : from;
        String rest =
                (start > 0 ? "..." : "") + printed.substring(start, Math.min(printed.length(), start + WIDTH + 1));
        if (rest.length() <= WIDTH) return rest;
        int end = WIDTH - 3;
        return rest.substring(0, Character.isLowSurrogate(rest.charAt(end)) ? end - 1 : end) + "...";
    }
}
