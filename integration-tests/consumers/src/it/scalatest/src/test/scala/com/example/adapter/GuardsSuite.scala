package com.example.adapter

import com.example.adapter.Ran.onBoth
import dev.rowsmith.assertions.FrameAssertions.assertThatFrame
import dev.rowsmith.examples.cluster.Gallery
import dev.rowsmith.factory.Frames
import dev.rowsmith.factory.Frames.row
import dev.rowsmith.junit.SparkTest
import org.apache.spark.sql.SparkSession
import org.scalatest.funsuite.AnyFunSuite
import scala.jdk.CollectionConverters._

class GuardsSuite extends AnyFunSuite {
  import GuardsSuite._

  test("each bug of the gallery is caught on both engines") {
    val ran = Ran.of(new Bugs)
    assert(ran.verdicts == onBoth(gallery.map(_.blamed -> "failed"): _*))
    for ((failure, bug) <- ran.failures.zip(gallery ++ gallery)) {
      assert(failure.message.contains(bug.blamed + "\n  at dev.rowsmith.examples.cluster.Parcels."))
      assert(failure.message.endsWith("""excuse it with the tag SkipClusterGuard("reason")."""))
    }
  }

  test("a result in a lazy val is computed again for the cluster guard") {
    val ran = Ran.of(new AnyFunSuite with Sample {
      private lazy val id = anyRow.collect().head.getLong(1)
      test("first")(assert(id == 0))
    })
    assert(ran.failures.map(_.message.contains("can fail on a cluster")) == Seq(true, true))
  }

  test("the head of given rows is no finding in the suite's traits and anonymous classes") {
    val ran = Ran.of(new AnyFunSuite with Sample {
      def ids = Frames.of("id INT", row(1), row(2))
      test("trait")(assert(headOf(ids) == row(1)))
      test("anonymous")(new Runnable { def run(): Unit = assert(ids.head() == row(1)) }.run())
    })
    assert(ran.verdicts == onBoth("trait" -> "passed", "anonymous" -> "passed"))
  }

  test("a stale view fails a test whose assertions hold") {
    val ran = Ran.of(new AnyFunSuite with Sample {
      test("stale") {
        spark.range(1).createOrReplaceTempView("numbers")
        val numbers = spark.table("numbers")
        spark.range(2).createOrReplaceTempView("numbers")
        assert(numbers.count() > 0)
      }
    })
    assert(ran.failures.map(_.message.contains("`numbers` under it was replaced")) == Seq(true, true))
  }

  test("a session that is kept from the other engine fails the test") {
    var kept = Option.empty[SparkSession]
    val ran = Ran.of(new AnyFunSuite with Sample {
      test("counts") {
        kept = kept.orElse(Some(SparkSession.builder().getOrCreate()))
        assertThatFrame(kept.get.range(1)).hasCount(1)
      }
    })
    assert(ran.verdicts == Seq("counts [Classic] passed", "counts [Connect] failed"))
    assert(ran.failures.head.message.contains("used a Classic session"))
  }

  test("a test runs again in the suite's time zones") {
    val ran = Ran.of(new AnyFunSuite with Sample {
      override def timeZones = Seq("Asia/Tokyo", "America/Lima")
      test("zone")(assert(spark.conf.get("spark.sql.session.timeZone") != "America/Lima"))
    })
    assert(ran.failures.map(_.message.contains("time zone is America/Lima")) == Seq(true, true))
  }

  test("@SparkTest on a suite is an error") {
    val hint = "is a ScalaTest suite, which ignores it. Remove it, and mix in"
    assert(Ran.of(new AnnotatedToo).abort.contains(hint))
    assert(Ran.of(new LifeCycleSuite.Plain).passed.get) // Starts the Spark that the next suite finds.
    assert(Ran.of(new AnnotatedOnly).failures.map(_.message.contains(hint)) == Seq(true))
  }
}

object GuardsSuite {
  private val gallery = Gallery.all().asScala.toSeq

  class Bugs extends AnyFunSuite with Sample {
    for (entry <- gallery) test(entry.blamed)(entry.testTheBug())
  }

  @SparkTest
  class AnnotatedToo extends AnyFunSuite with Sample { test("a")(succeed) }

  @SparkTest
  class AnnotatedOnly extends AnyFunSuite {
    test("a")(assert(SparkSession.builder().getOrCreate().range(1).count() == 1))
  }
}
