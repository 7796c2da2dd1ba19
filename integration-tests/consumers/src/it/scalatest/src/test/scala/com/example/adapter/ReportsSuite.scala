package com.example.adapter

import com.example.adapter.Ran.onBoth
import com.example.adapter.Sample.logged
import dev.rowsmith.assertions.FrameAssertions.assertThatFrame
import dev.rowsmith.scalatest.ClassicOnly
import org.apache.commons.lang3.SerializationUtils
import org.scalatest.events.{Event, TestCanceled, TestSucceeded}
import org.scalatest.exceptions.TestFailedException
import org.scalatest.funsuite.AnyFunSuite
import org.scalatest.{DynaTags, Filter, Tag}

class ReportsSuite extends AnyFunSuite {
  import ReportsSuite._

  test("each outcome is reported once for each engine") {
    val ran = Ran.of(new Outcomes)
    assert(
      ran.verdicts ==
        onBoth("a" -> "passed", "b" -> "failed", "c" -> "canceled", "d" -> "pending", "e" -> "ignored")
    )
    assert(ran.events.collect { case test: TestSucceeded => test.recordedEvents.size } == Seq(1, 1))
    assert(ran.report("rowsmith-parity.md").contains("Executed: 2 on Classic, 2 on Connect"))
  }

  test("a failure points at the suite's own line") {
    val failure = Ran.of(new Outcomes, mode = "local").failures.head.throwable.get
    assert(failure.asInstanceOf[TestFailedException].failedCodeFileName.contains("ReportsSuite.scala"))
  }

  test("events can be serialised, as sbt does to send them out of a forked JVM") {
    for (suite <- Seq(new Outcomes, new Excused)) {
      val ran = Ran.of(suite)
      val copy = ran.copy(events = ran.events.map(SerializationUtils.clone[Event](_)))
      assert(copy.verdicts == ran.verdicts)
      assert(copy.failures.map(_.throwable.get.getMessage) == ran.failures.map(_.message))
    }
  }

  test("the expected count is that of both engines") {
    assert(new Outcomes().expectedTestCount(Filter.default) == 8)
  }

  test("a test is selected by its own name or by the reported one") {
    for (name <- Seq("a", "a [Connect]")) {
      val suite = new Outcomes
      val picked = DynaTags(Map.empty, Map(suite.suiteId -> Map(name -> Set("picked"))))
      val filter = Filter(tagsToInclude = Some(Set("picked")), dynaTags = picked)
      assert(Ran.of(suite, filter = filter).verdicts == onBoth("a" -> "passed"))
      assert(Ran.of(suite, only = Some(name)).verdicts == onBoth("a" -> "passed"))
    }
    assert(Ran.of(new Outcomes, only = Some("z")).abort.endsWith("""Outcomes has no test named "z""""))
  }

  test("ClassicOnly skips a test on Connect until its date") {
    val ran = Ran.of(new Excused)
    assert(ran.verdicts.drop(2) == Seq("current [Connect] canceled", "expired [Connect] failed"))
    assert(ran.events.collect { case test: TestCanceled => test.message } == Seq("Classic only until 2999-12-31: RDD"))
    assert(ran.failures.head.message.contains("ran out on 2020-01-01"))
    assert(ran.report("rowsmith-parity.md").contains("current() | 2999-12-31 | RDD |"))
  }

  test("a runner can filter by the bare name of ClassicOnly") {
    val filter = Filter(tagsToExclude = Set("dev.rowsmith.scalatest.ClassicOnly"))
    assert(Ran.of(new Excused, filter = filter).verdicts.isEmpty)
  }

  test("a suite that is ClassicOnly is not set up on Connect") {
    val (ran, steps) = logged(Ran.of(new WholeSuite("2999-12-31")))
    assert(ran.verdicts == Seq("a [Classic] passed", "a [Connect] canceled"))
    assert(steps == Seq("Classic"))
    assert(ran.passed.get)
  }

  test("a date that is none aborts the suite") {
    assert(Ran.of(new WholeSuite("soon")).abort.contains("""needs a date such as 2030-06-30, but until is "soon""""))
  }
}

object ReportsSuite {
  class Outcomes extends AnyFunSuite with Sample {
    test("a")(info("said"))
    test("b")(assertThatFrame(spark.range(1)).isEmpty())
    test("c")(cancel("not today"))
    test("d")(pending)
    ignore("e")(fail())
  }

  class Excused extends AnyFunSuite with Sample {
    test("current", ClassicOnly("RDD", "2999-12-31"))(holdsOnClassicOnly())
    test("expired", ClassicOnly("RDD", "2020-01-01"))(succeed)
  }

  class WholeSuite(until: String) extends AnyFunSuite with Sample {
    override def suiteTags: Seq[Tag] = Seq(ClassicOnly("RDD", until))
    override def beforeAll(): Unit = log(engine)
    test("a")(holdsOnClassicOnly())
  }
}
