package dev.rowsmith.factory;

import dev.rowsmith.factory.internal.source.Recipes;
import dev.rowsmith.factory.internal.table.Definition;
import java.util.List;

/** A reference to another factory's key, for {@link Factory#withForeignKey(ForeignKey)}. */
public final class ForeignKey {
    private final AnyFactory<?, ?> parent;
    private final List<String> columns;
    private final List<String> shared;
    private final double skew;

    private ForeignKey(AnyFactory<?, ?> parent, List<String> columns, List<String> shared, double skew) {
        this.parent = parent;
        this.columns = columns;
        this.shared = shared;
        this.skew = skew;
    }

    /** The child's columns, in the order of the parent's key. */
    public static ForeignKey to(AnyFactory<?, ?> parent, String... columns) {
        return new ForeignKey(parent, List.of(columns), List.of(), 0);
    }

    /** Names other columns that both tables have and in which a child equals its parent. */
    public ForeignKey sharing(String... sharedColumns) {
        return new ForeignKey(parent, columns, List.of(sharedColumns), skew);
    }

    /** In bulk data, picks parents by Zipf's law, so that the first few get most of the children. */
    public ForeignKey skewed(double exponent) {
        Recipes.requireExponent(exponent);
        return new ForeignKey(parent, columns, shared, exponent);
    }

    Definition addTo(Definition child) {
        return child.withReference(parent.definition(), columns, shared, skew);
    }
}
