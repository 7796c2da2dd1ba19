package com.example

import dev.rowsmith.assertions.FrameAssertions.assertThatFrame
import dev.rowsmith.domain.OrderLines
import dev.rowsmith.domain.OrderLines.status
import dev.rowsmith.scalatest.{AllowStaleViews, SparkSuite}
import org.apache.spark.sql.connect
import org.scalatest.funsuite.AnyFunSuite

/** Classic looks a view up when a frame is built, Connect each time it runs. */
class ViewTrapSuite extends AnyFunSuite with SparkSuite {
  test("a replaced view gives one row on Classic and none on Connect", AllowStaleViews) {
    OrderLines.rows(status("SHIPPED")).createOrReplaceTempView("order_lines")
    val shipped = spark.table("order_lines").filter("status = 'SHIPPED'")
    OrderLines.rows(status("CANCELLED")).createOrReplaceTempView("order_lines")

    val onConnect = spark.isInstanceOf[connect.SparkSession]
    assertThatFrame(shipped).hasCount(if (onConnect) 0 else 1)
    println(
      s"ran on ${if (onConnect) "connect" else "classic"}, Spark ${spark.version}, Java ${Runtime.version.feature}"
    )
  }

  test("frames from a factory give one row on both") {
    // snippet: install-scala
    val lines = OrderLines.rows(status("SHIPPED"), status("CANCELLED").quantity(3))
    assertThatFrame(lines.filter("status = 'SHIPPED'")).hasCount(1).hasColumns(lines.columns.toSeq: _*)
    // end snippet
  }
}
