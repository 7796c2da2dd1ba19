package com.example

// snippet: scalatest-suite
import dev.rowsmith.assertions.FrameAssertions.assertThatFrame
import dev.rowsmith.factory.Frames
import dev.rowsmith.scalatest.SparkSuite
import org.apache.spark.sql.Encoders
import org.scalatest.funsuite.AnyFunSuite

case class Order(id: Int, coupon: Option[String])

class RevenueSuite extends AnyFunSuite with SparkSuite {
  import spark.implicits._

  test("keeps orders with a coupon") {
    val orders = Frames.of(Encoders.product[Order], Order(1, Some("a")), Order(2, None))
    assertThatFrame(orders.filter($"coupon".isNotNull)).containsExactly(Order(1, Some("a")))
  }
}
// end snippet
