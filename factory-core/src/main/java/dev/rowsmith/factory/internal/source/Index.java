package dev.rowsmith.factory.internal.source;

import static org.apache.spark.sql.functions.call_function;
import static org.apache.spark.sql.functions.greatest;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.pmod;
import static org.apache.spark.sql.functions.xxhash64;

import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Column;

/**
 * A whole number that depends only on a row's position. Each operation is defined for Java and for Spark together, so
 * a formula built from them is written once and gives the same number on the client and on the executors.
 */
public final class Index {
    /** The position itself. */
    public static final Index POSITION = new Index(position -> position, position -> position);

    private static final long PRIME_1 = 0x9E3779B185EBCA87L;
    private static final long PRIME_2 = 0xC2B2AE3D27D4EB4FL;
    private static final long PRIME_3 = 0x165667B19E3779F9L;
    private static final long PRIME_4 = 0x85EBCA77C2B2AE63L;
    private static final long PRIME_5 = 0x27D4EB2F165667C5L;
    private static final long SPARK_HASH_SEED = 42;

    private final LongUnaryOperator local;
    private final UnaryOperator<Column> remote;

    Index(LongUnaryOperator local, UnaryOperator<Column> remote) {
        this.local = local;
        this.remote = remote;
    }

    public static Index constant(long value) {
        return new Index(position -> value, position -> lit(value));
    }

    /** Evenly spread over [0, size); indexes with different salts are independent. */
    public static Index uniform(long salt, long size) {
        return POSITION.hashed(salt).mod(size);
    }

    /** Derives an independent salt, which is a hash seed, from another salt and a label. */
    public static long salt(long parent, String use) {
        long salt = xxHash(parent);
        for (int i = 0; i < use.length(); i++) {
            salt = xxHash(salt + use.charAt(i));
        }
        return salt;
    }

    public long at(long position) {
        return local.applyAsLong(position);
    }

    public Column at(Column position) {
        return remote.apply(position);
    }

    /** This formula, applied to the result of {@code inner}. */
    public Index at(Index inner) {
        return inner.then(local, remote);
    }

    public Index plus(long addend) {
        return addend == 0 ? this : then(n -> n + addend, n -> n.plus(addend));
    }

    public Index plus(Index addend) {
        return new Index(p -> at(p) + addend.at(p), p -> at(p).plus(addend.at(p)));
    }

    public Index times(long factor) {
        return factor == 1 ? this : then(n -> n * factor, n -> n.multiply(factor));
    }

    public Index div(long divisor) {
        return divisor == 1 ? this : then(n -> n / divisor, n -> call_function("div", n, lit(divisor)));
    }

    public Index mod(long modulus) {
        return modulus == 1 ? constant(0) : mod(constant(modulus));
    }

    public Index mod(Index modulus) {
        return new Index(p -> Math.floorMod(at(p), modulus.at(p)), p -> pmod(at(p), modulus.at(p)));
    }

    public Index atLeast(long floor) {
        return then(n -> Math.max(n, floor), n -> greatest(n, lit(floor)));
    }

    public Index hashed(long salt) {
        return then(n -> xxHash(n ^ salt), n -> xxhash64(n.bitwiseXOR(salt)));
    }

    private Index then(LongUnaryOperator inJava, UnaryOperator<Column> inSpark) {
        return new Index(p -> inJava.applyAsLong(at(p)), p -> inSpark.apply(at(p)));
    }

    /** XXH64 of eight bytes, which is what Spark's {@code xxhash64} gives for a BIGINT. */
    private static long xxHash(long lane) {
        long state = (SPARK_HASH_SEED + PRIME_5 + Long.BYTES) ^ (Long.rotateLeft(lane * PRIME_2, 31) * PRIME_1);
        state = Long.rotateLeft(state, 27) * PRIME_1 + PRIME_4;
        state = (state ^ (state >>> 33)) * PRIME_2;
        state = (state ^ (state >>> 29)) * PRIME_3;
        return state ^ (state >>> 32);
    }
}
