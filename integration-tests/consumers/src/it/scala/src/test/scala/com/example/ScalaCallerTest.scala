package com.example

import dev.rowsmith.assertions.FrameAssertions.assertThatFrame
import dev.rowsmith.domain.OrderLines
import dev.rowsmith.domain.OrderLines.status
import dev.rowsmith.factory.Frames
import dev.rowsmith.factory.Frames.row
import dev.rowsmith.junit.SparkTest
import org.apache.spark.sql.{Row, SparkSession}
import org.junit.jupiter.api.Assertions.assertThrows
import org.junit.jupiter.api.Test

case class Person(id: Int, name: String)

@SparkTest
class ScalaCallerTest {
  @Test
  def keepsShippedLines(): Unit = {
    // snippet: install-scala
    val lines = OrderLines.rows(status("SHIPPED"), status("CANCELLED").quantity(3))
    assertThatFrame(lines.filter("status = 'SHIPPED'")).hasCount(1).hasColumns(lines.columns.toSeq: _*)
    // end snippet
    assertThrows(classOf[AssertionError], () => assertThatFrame(lines).hasCount(1))
  }

  @Test
  def takesScalaValues(spark: SparkSession): Unit = {
    import spark.implicits._
    val frame = Frames.of(
      "id INT, price DECIMAL(5,2), note STRING, tags ARRAY<STRING>, sizes MAP<STRING,INT>",
      row(1, BigDecimal("9.99"), None, Seq("a"), Map("k" -> 1)))

    assertThatFrame(frame.filter($"id" === 1)).containsExactly(Row(Some(1), "9.99", null, "[a]", "{k -> 1}"))
    assertThatFrame(Seq(Person(1, "a")).toDS()).containsExactly(row(1, "a"))
  }
}
