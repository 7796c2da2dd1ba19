package com.example

import dev.rowsmith.assertions.FrameAssertions.assertThatFrame
import dev.rowsmith.factory.Frames.row
import dev.rowsmith.factory.{Factory, Frames, RowSpec}
import dev.rowsmith.scalatest.SparkSuite
import org.apache.spark.sql.{Dataset, Encoders, Row}
import org.scalatest.flatspec.AnyFlatSpec
import org.scalatest.matchers.should.Matchers

object Size extends Enumeration {
  val Small, Large = Value
}
case class Line(sku: String, quantity: Int)
case class Basket(id: Long, note: Option[String], size: Size.Value, lines: Seq[Line])

class TypedRowsSuite extends AnyFlatSpec with Matchers with SparkSuite {
  import spark.implicits._

  private val baskets = Factory.of(Encoders.product[Basket]).withTrait("large", RowSpec.of("size", Size.Large))

  "A factory of a case class" should "have defaults that decode" in {
    val basket: Basket = baskets.rows().collect().head
    basket.note should not be empty
    Size.values should contain(basket.size)
  }

  it should "take a Seq of specs with Scala values" in {
    val specs = Seq(baskets.traits("large").and("note", None), RowSpec.of(Map("lines" -> Seq(Line("a", 2)))))
    val rows: Dataset[Basket] = baskets.rows(specs)

    val all = rows.collect()
    (all(0).size, all(0).note) shouldBe ((Size.Large, None))
    all(1).lines shouldBe Seq(Line("a", 2))
  }

  "Frames.of" should "give a Dataset that the job's lambdas can read" in {
    val lines: Dataset[Line] = Frames.of(Encoders.product[Line], Seq(Line("a", 1), Line("b", 2)))
    val doubled = lines.map(line => line.copy(quantity = line.quantity * 2))

    assertThatFrame(doubled).containsExactlyElementsOf(Seq(Line("a", 2), Line("b", 4)))
    an[AssertionError] should be thrownBy assertThatFrame(doubled).contains(Line("a", 1))
  }

  it should "take tuples, as a check does" in {
    val pairs = Frames.of(Encoders.product[(String, Int)], "a" -> 1, "b" -> 2)

    assertThatFrame(pairs).containsExactly("a" -> 1, "b" -> 2)
    an[AssertionError] should be thrownBy assertThatFrame(pairs).contains("a" -> 2)
  }

  it should "take Scala values in a row" in {
    val frame = Frames.of(
      "id INT, price DECIMAL(5,2), note STRING, tags ARRAY<STRING>, sizes MAP<STRING,INT>",
      row(1, BigDecimal("9.99"), None, Seq("a"), Map("k" -> 1))
    )
    assertThatFrame(frame).containsExactly(Row(Some(1), "9.99", null, "[a]", "{k -> 1}"))
  }
}
