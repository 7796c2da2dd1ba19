package com.example

import dev.rowsmith.assertions.FrameAssertions.assertThatFrame
import dev.rowsmith.factory.Frames.row
import dev.rowsmith.scalatest.{ClassicOnly, SkipClusterGuard, SparkSuite}
import java.time.Duration
import org.scalatest.funsuite.AnyFunSuite

class OptionsSuite extends AnyFunSuite with SparkSuite {
  // snippet: scalatest-options
  override def sparkSettings = Map("spark.sql.ansi.enabled" -> "false")
  override def timeZones = Seq("Asia/Tokyo")
  override def now = "2024-03-02T08:00:00Z"
  // end snippet

  // snippet: scalatest-tag
  test("keeps its partitions", ClassicOnly(reason = "reads an RDD", until = "2999-12-31")) {
    assert(spark.range(0, 4, 1, 2).rdd.getNumPartitions == 2)
  }
  // end snippet

  test("has the suite's settings") {
    assertThatFrame(spark.sql("SELECT 1 / 0 IS NULL")).containsExactly(row(true))
  }

  test("may rely on the first row", SkipClusterGuard("one file, read in one task")) {
    assertThatFrame(spark.range(4).selectExpr("0 AS k", "id").dropDuplicates("k")).containsExactly(row(0, 0))
  }

  test("has views and tables") {
    val table = tables.seed("numbers", spark.range(2))
    assertThatFrame(spark.table(views.register("copy", spark.table(table)))).hasCount(2)
  }

  test("has files and a clock") {
    files.seed("s3a://lake/numbers", "parquet", spark.range(2))
    assertThatFrame(spark.read.parquet("s3a://lake/numbers")).hasCount(2)

    clock.advance(Duration.ofHours(1))
    assertThatFrame(spark.sql("SELECT now() = TIMESTAMP '2024-03-02T09:00:00Z'")).containsExactly(row(true))
  }

  test("compares the engines") {
    assertThatQuery(_.range(3)).agreesAcrossEngines()
    assertThrows[AssertionError](assertThatQuery(_.sql("SELECT uuid()")).agreesAcrossEngines())
  }
}
