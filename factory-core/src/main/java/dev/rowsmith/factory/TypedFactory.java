package dev.rowsmith.factory;

import dev.rowsmith.factory.internal.table.Definition;
import dev.rowsmith.factory.internal.typed.EncoderSchemas;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Row;

/**
 * A factory whose frames are {@code Dataset<T>}, from {@link Factory#of(Encoder)}. It does all that a {@link Factory}
 * does, and specs name its fields as the encoder's schema does.
 *
 * <pre>{@code
 * TypedFactory<Payment> payments = Factory.of(Encoders.bean(Payment.class));
 * Dataset<Payment> refunded = payments.rows(RowSpec.with("status", Status.REFUNDED));
 * }</pre>
 *
 * @param <T> the type of a frame's rows
 */
public final class TypedFactory<T> extends AnyFactory<TypedFactory<T>, T> {
    private final Encoder<T> encoder;

    TypedFactory(Definition table, Map<String, RowSpec> traits, Encoder<T> encoder) {
        super(table, traits);
        this.encoder = encoder;
        EncoderSchemas.requireRoomFor(encoder, table.type());
    }

    @Override
    TypedFactory<T> derive(Definition changed, Map<String, RowSpec> changedTraits) {
        return new TypedFactory<>(changed, changedTraits, encoder);
    }

    @Override
    Dataset<T> typed(Dataset<Row> frame) {
        return frame.as(encoder);
    }
}
