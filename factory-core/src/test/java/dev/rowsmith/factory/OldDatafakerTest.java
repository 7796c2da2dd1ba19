package dev.rowsmith.factory;

import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class OldDatafakerTest {
    private static Values lacking(String method) {
        return Values.faker(faker -> {
            throw new NoSuchMethodError(method);
        });
    }

    @Test
    void aMissingProviderNamesTheOldestVersionAndTheJar() {
        assertThatIllegalStateException()
                .isThrownBy(() -> LocalRows.draw("STRING", lacking("net.datafaker.Faker.credentials()"), 1))
                .withMessageContainingAll("Datafaker 2.5.0 or later", "datafaker-", "credentials()");
    }

    @Test
    void anotherLibraryIsNotBlamedOnDatafaker() {
        assertThatThrownBy(() -> LocalRows.draw("STRING", lacking("com.example.Names.next()"), 1))
                .isInstanceOf(NoSuchMethodError.class);
    }
}
