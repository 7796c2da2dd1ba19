package com.example.adapter

import java.nio.file.{Files, Path, Paths}
import java.util.UUID
import java.util.concurrent.ConcurrentLinkedQueue
import org.scalatest.events._
import org.scalatest.{Args, ConfigMap, Distributor, Filter, Suite}
import scala.jdk.CollectionConverters._
import scala.util.Try

/** What a runner sees of a sample suite, which may be meant to fail. `passed` fails if the suite aborted. */
final case class Ran(events: Seq[Event], passed: Try[Boolean], reports: Path) {
  def verdicts: Seq[String] = events.collect {
    case test: TestSucceeded => s"${test.testName} passed"
    case test: TestFailed => s"${test.testName} failed"
    case test: TestCanceled => s"${test.testName} canceled"
    case test: TestPending => s"${test.testName} pending"
    case test: TestIgnored => s"${test.testName} ignored"
  }

  def failures: Seq[TestFailed] = events.collect { case test: TestFailed => test }

  /** Why the suite aborted. */
  def abort: String = passed.failed.get.getMessage

  def report(name: String): String = Files.readString(reports.resolve(name))
}

object Ran {
  def of(
      suite: Suite,
      mode: String = "both",
      filter: Filter = Filter.default,
      only: Option[String] = None,
      distributor: Option[Distributor] = None
  ): Ran = {
    val reports = Paths.get("target", "sample-reports", UUID.randomUUID.toString)
    val events = new ConcurrentLinkedQueue[Event]
    val args = Args(
      event => events.add(event): Unit,
      filter = filter,
      configMap = ConfigMap("rowsmith.reports.dir" -> reports.toString),
      distributor = distributor
    )
    // Only a system property wins over SPARK_TEST_MODE.
    System.setProperty("rowsmith.mode", mode)
    try {
      val passed = Try(suite.run(only, args).succeeds())
      Ran(events.asScala.toSeq, passed, reports)
    } finally System.clearProperty("rowsmith.mode")
  }

  /** The verdicts of a suite that does the same on both engines. Each is a test's name and its verdict. */
  def onBoth(tests: (String, String)*): Seq[String] =
    for (engine <- Seq("Classic", "Connect"); (name, verdict) <- tests) yield s"$name [$engine] $verdict"
}
