package com.example.adapter

import com.example.adapter.Ran.onBoth
import java.util.concurrent.Executors
import org.scalatest._
import org.scalatest.events.{ScopeOpened, TestStarting}
import org.scalatest.featurespec.AnyFeatureSpec
import org.scalatest.flatspec.AnyFlatSpec
import org.scalatest.freespec.AnyFreeSpec
import org.scalatest.funspec.AnyFunSpec
import org.scalatest.funsuite.{AnyFunSuite, AsyncFunSuite, FixtureAnyFunSuite}
import org.scalatest.propspec.AnyPropSpec
import org.scalatest.wordspec.{AnyWordSpec, AsyncWordSpec}
import scala.concurrent.{ExecutionContext, Future}

class StylesSuite extends AnyFunSuite {
  import StylesSuite._

  private val styles = Seq[(Suite, String)](
    new Flat -> "it should run",
    new Word -> "it should run",
    new Free -> "it runs",
    new Fun -> "it runs",
    new Feature -> "Feature: it Scenario: runs",
    new Prop -> "runs",
    new WithFixture -> "runs",
    new Async -> "runs",
    new OnAPool -> "it should run",
    new InstanceFirst -> "runs",
    new InstanceLast -> "runs",
    new Parallel -> "runs"
  )

  for ((suite, name) <- styles) test(s"${suite.suiteName} runs on both engines") {
    val distributor: Distributor = (_, _) => fail("A test left the suite's thread")
    val ran = Ran.of(suite, distributor = Some(distributor))

    assert(ran.verdicts == Seq(s"$name [Classic] passed", s"$name [Connect] failed"))
    assert(ran.failures.head.message == """[Connect] "C[onnect]" did not equal "C[lassic]"""")
    assert(!ran.passed.get)
  }

  test("scopes keep their place among the tests") {
    val events = Ran.of(new Fun).events
    assert(events.sorted == events)
    assert(events.collect {
      case scope: ScopeOpened => scope.message
      case test: TestStarting => test.testText
    } == Seq("it", "runs [Classic]", "it", "runs [Connect]"))
  }

  test("a suite with arguments runs on both engines") {
    class Counting(rows: Long) extends AnyFunSuite with Sample {
      lazy val count: Long = { log(engine); spark.range(rows).count() }
      test("counts")(assert(count == rows))
    }
    val (ran, steps) = Sample.logged(Ran.of(new Counting(2)))
    assert(ran.verdicts == onBoth("counts" -> "passed"))
    assert(steps == Seq("Classic", "Connect"))
  }

  test("what cannot work is refused") {
    assert(Ran.of(new Suites(new Fun) with Sample).abort.contains("Mix SparkSuite into each of them"))
    assert(Ran.of(new Shuffled).abort.contains("Shuffled cannot have both SparkSuite and RandomTestOrder"))
    assert(Ran.of(new Fun with CancelAfterFailure).abort.contains("SparkSuite and CancelAfterFailure"))
  }

  test("an override that keeps the tests from SparkSuite is an error") {
    val noTests = new Fun { override def runTests(name: Option[String], args: Args): Status = SucceededStatus }
    assert(Ran.of(noTests).abort.contains("an override of run or runTests does not call super"))

    val noTest = new Fun { override def runTest(name: String, args: Args): Status = SucceededStatus }
    assert(Ran.of(noTest).failures.map(_.message.contains("The test reported no outcome")) == Seq(true, true))
  }
}

object StylesSuite {
  class Flat extends AnyFlatSpec with Sample { "it" should "run" in holdsOnClassicOnly() }
  class Word extends AnyWordSpec with Sample { "it" should { "run" in holdsOnClassicOnly() } }
  class Free extends AnyFreeSpec with Sample { "it" - { "runs" in holdsOnClassicOnly() } }
  class Fun extends AnyFunSpec with Sample { describe("it")(it("runs")(holdsOnClassicOnly())) }
  class Feature extends AnyFeatureSpec with Sample { Feature("it")(Scenario("runs")(holdsOnClassicOnly())) }
  class Prop extends AnyPropSpec with Sample { property("runs")(holdsOnClassicOnly()) }

  class WithFixture extends FixtureAnyFunSuite with Sample {
    type FixtureParam = String
    def withFixture(test: OneArgTest): Outcome = test(engine)
    test("runs")(name => assert(name == "Classic"))
  }

  class Async extends AsyncFunSuite with Sample { test("runs")(Future(holdsOnClassicOnly())) }

  class OnAPool extends AsyncWordSpec with Sample {
    private val pool = Executors.newSingleThreadExecutor()
    override val executionContext: ExecutionContext = ExecutionContext.fromExecutor(pool)
    override def afterAll(): Unit = pool.shutdown()
    "it" should { "run" in Future { spark.range(1).collect(); holdsOnClassicOnly() }(executionContext) }
  }

  class InstanceFirst extends AnyFunSuite with OneInstancePerTest with Sample { test("runs")(holdsOnClassicOnly()) }
  class InstanceLast extends AnyFunSuite with Sample with OneInstancePerTest { test("runs")(holdsOnClassicOnly()) }
  class Parallel extends AnyFunSuite with Sample with ParallelTestExecution { test("runs")(holdsOnClassicOnly()) }
  class Shuffled extends AnyFunSuite with Sample with RandomTestOrder { test("runs")(holdsOnClassicOnly()) }
}
