package dev.rowsmith.factory;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The base of one table's own spec class, which adds a typed setter per column. A method that takes such a class does
 * not compile with another table's spec.
 *
 * <pre>{@code
 * public static final class Spec extends TypedSpec<Spec> {
 *   private Spec(RowSpec values) { super(values, Spec::new); }
 *   public Spec status(String value) { return and("status", value); }
 * }
 * }</pre>
 *
 * @param <S> the subclass itself
 */
public abstract non-sealed class TypedSpec<S extends TypedSpec<S>> implements AnySpec {
    private final RowSpec values;
    private final Function<RowSpec, S> constructor;

    /** Wraps the values; {@code constructor} is the subclass's own. */
    protected TypedSpec(RowSpec values, Function<RowSpec, S> constructor) {
        this.values = values;
        this.constructor = constructor;
    }

    /** Also sets a field by name, to a Java value or its text. */
    public final S and(String path, @Nullable Object value) {
        return constructor.apply(values.and(path, value));
    }

    /** Also sets all that another spec of this table sets. */
    public final S and(S other) {
        return and(other.untyped());
    }

    /** Also sets all that an untyped spec sets, such as a trait. */
    public final S and(RowSpec other) {
        return constructor.apply(values.and(other));
    }

    /** Repeats each row for each of the values, which gives every combination. */
    public final S andEach(String path, @Nullable Object... each) {
        return constructor.apply(values.andEach(path, each));
    }

    /** Repeats each row. The copies get their own keys and defaults. */
    public final S times(int count) {
        return constructor.apply(values.times(count));
    }

    /** Gives each row these children, for {@link Factory#related}. */
    public final S withChildren(AnyFactory<?, ?> child, AnySpec... specs) {
        return constructor.apply(values.withChildren(child, specs));
    }

    @Override
    public final RowSpec untyped() {
        return values;
    }

    @Override
    public final String toString() {
        return values.toString();
    }
}
