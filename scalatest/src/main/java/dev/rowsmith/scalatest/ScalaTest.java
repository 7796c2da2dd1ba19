package dev.rowsmith.scalatest;

import dev.rowsmith.engine.TestFramework;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.scalactic.source.Position;
import org.scalatest.ConfigMap;
import org.scalatest.exceptions.StackDepthException;
import org.scalatest.exceptions.TestCanceledException;
import org.scalatest.exceptions.TestFailedException;
import org.scalatest.exceptions.TestPendingException;
import scala.Function1;
import scala.Option;
import scala.collection.immutable.Vector$;
import scala.jdk.javaapi.OptionConverters;
import scala.util.Either;
import scala.util.Left;
import scala.util.Right;

/** ScalaTest's configuration and kinds of failure, as the engine asks for them. */
record ScalaTest(Class<?> suiteClass, ConfigMap config) implements TestFramework {
    @Override
    public Optional<String> setting(String name) {
        return OptionConverters.toJava(config.get(name)).map(String::valueOf);
    }

    @Override
    public boolean isSkip(Throwable thrown) {
        return thrown instanceof TestCanceledException || thrown instanceof TestPendingException;
    }

    @Override
    public boolean isFailedAssertion(Throwable thrown) {
        return thrown instanceof TestFailedException || thrown instanceof AssertionError;
    }

    @Override
    public String howToSkipClusterGuard() {
        return "the tag SkipClusterGuard(\"reason\")";
    }

    /** Keeps the line of the assertion and its analysis, which reporters print under the message. */
    @Override
    public Throwable failedAssertion(String message, @Nullable Throwable original) {
        TestFailedException own = original instanceof TestFailedException failed ? failed : null;
        Either<Position, Function1<StackDepthException, Object>> place =
                own != null && own.position().isDefined()
                        ? new Left<>(own.position().get())
                        : new Right<>(this::depthOfSuite);
        return new TestFailedException(
                unused -> Option.apply(message),
                Option.apply(original),
                place,
                own == null ? Option.empty() : own.payload(),
                own == null ? Vector$.MODULE$.empty() : own.analysis());
    }

    private int depthOfSuite(StackDepthException failure) {
        StackTraceElement[] frames = failure.getStackTrace();
        return IntStream.range(0, frames.length)
                .filter(depth -> frames[depth].getClassName().startsWith(suiteClass.getName()))
                .findFirst()
                .orElse(0);
    }
}
