package dev.rowsmith.assertions;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Sees a check fail. */
final class Failing {
    private Failing() {}

    static AbstractThrowableAssert<?, ? extends Throwable> fails(ThrowingCallable check) {
        return assertThatThrownBy(check).isInstanceOf(AssertionError.class);
    }

    static void failsWith(ThrowingCallable check, String message) {
        fails(check).message().isEqualTo(message.stripTrailing());
    }

    static void isMisuse(ThrowingCallable check, String message) {
        assertThatIllegalArgumentException().isThrownBy(check).withMessageContaining(message);
    }
}
