package dev.rowsmith.factory;

import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;
import static dev.rowsmith.domain.OrderLines.status;
import static dev.rowsmith.factory.ForAll.forAll;
import static dev.rowsmith.factory.Frames.row;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowsmith.domain.Customers;
import dev.rowsmith.domain.FxRates;
import dev.rowsmith.domain.OrderLines;
import dev.rowsmith.domain.Orders;
import dev.rowsmith.junit.SparkTest;
import java.math.BigDecimal;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

/** The examples of the pages on factories, relations, bulk data and forAll. */
@SparkTest
class FactoryDocsTest {
    @Test
    void domain() {
        // snippet: factories-domain
        Dataset<Row> lines = OrderLines.rows(
                status("SHIPPED"),
                status("CANCELLED").quantity(3).unitPrice("9.99").times(2));
        // end snippet

        assertThatFrame(lines.select("status")).containsExactly(row("SHIPPED"), row("CANCELLED"), row("CANCELLED"));
    }

    @Test
    void ownTable() {
        // snippet: factories-own
        Factory payments = Factory.of("id BIGINT NOT NULL, amount DECIMAL(18,2), payer STRUCT<city: STRING>");
        Field<BigDecimal> amount = payments.field("amount", BigDecimal.class);

        Dataset<Row> frame = payments.rows(
                RowSpec.with("amount", "9.99").and("payer.city", "Oslo"),
                amount.is(BigDecimal.TEN),
                RowSpec.withEach("amount", 0, null).andEach("payer.city", "Bern", "Rome"));
        // end snippet

        assertThatFrame(frame.filter("id > 2").select("amount", "payer.city"))
                .containsExactly(row(0, "Bern"), row(0, "Rome"), row(null, "Bern"), row(null, "Rome"));
    }

    @Test
    void definition() {
        // snippet: factories-define
        Factory users = Factory.of("user_id INT NOT NULL, email STRING, plan STRING, pet STRING, domain STRING")
                .withKey("user_id")
                .withUnique("email")
                .withDefault("plan", Values.weighted(Map.of("FREE", 9, "PRO", 1)))
                .withDefault("pet", Values.faker(faker -> faker.animal().name()))
                .withNullRate("pet", 0.3)
                .withDefault("domain", Values.sql("split_part(email, '@', 2)"))
                .withTrait("paying", RowSpec.with("plan", "PRO"));
        users.lint();

        Dataset<Row> frame = users.rows(users.trait("paying").and("email", "ann@example.org"));
        // end snippet

        assertThatFrame(frame.select("plan", "domain")).containsExactly(row("PRO", "example.org"));
    }

    @Test
    void foreignKey(TempViews views) {
        // snippet: relations-declare
        Factory authors = Factory.of("id INT NOT NULL, name STRING").named("authors");
        Factory books = Factory.of("id INT NOT NULL, author_id INT, pages INT")
                .named("books")
                .withForeignKey(authors, "author_id");

        Tables tables = books.related(RowSpec.with("author_id", 7).times(2));
        Dataset<Row> result = views.sql(
                "SELECT a.id, count(*) FROM books b JOIN authors a ON a.id = b.author_id GROUP BY a.id", tables);
        // end snippet

        assertThatFrame(result).containsExactly(row(7, 2));
    }

    @Test
    void scenario() {
        // snippet: relations-scenario
        Tables tables = Scenario.of(FxRates.FACTORY, FxRates.currency("EUR").rate("1.10"))
                .and(
                        Orders.FACTORY,
                        Orders.orderId(5)
                                .withChildren(
                                        OrderLines.FACTORY, status("SHIPPED").times(3)))
                .tables();
        // end snippet

        assertThatFrame(tables.get("order_lines").select("order_id", "currency"))
                .containsExactly(row(5, "EUR"), row(5, "EUR"), row(5, "EUR"));
    }

    @Test
    void bulk() {
        // snippet: bulk-generate
        Dataset<Row> clicks = Factory.of("id BIGINT NOT NULL, page INT, millis DOUBLE, code STRING, day DATE")
                .withDefault("page", Values.zipf(10_000, 1.1))
                .withDefault("millis", Values.exponential(250))
                .withDefault("code", Values.template("??-####"))
                .withDefault("day", Values.between("2024-01-01", "2024-12-31"))
                .withSeed(7)
                .generate(50_000_000L);
        // end snippet

        assertThatFrame(clicks.limit(2).selectExpr("id", "year(day)")).containsExactly(row(1, 2024), row(2, 2024));
    }

    @Test
    void bulkRelated() {
        // snippet: bulk-related
        Tables tables = Orders.FACTORY
                .withForeignKey(ForeignKey.to(Customers.FACTORY, "customer_id").skewed(1.2))
                .withParentRows(Customers.FACTORY, 200)
                .generateRelated(10_000);
        // end snippet

        assertThatFrame(tables.get("orders").join(tables.get("customers"), "customer_id"))
                .hasCount(10_000);
    }

    @Test
    void hunt() {
        // snippet: for-all-check
        Factory payments = Factory.of("id INT NOT NULL, amount INT").withDefault("amount", Values.between(0, 500));
        ForAll.Check feesAreSmall =
                frame -> assertThatFrame(frame.filter("100 / amount > 100")).isEmpty();
        // end snippet

        assertThatThrownBy(() -> {
                    // snippet: for-all-run
                    forAll(payments, feesAreSmall);
                    // end snippet
                })
                // snippet: for-all-failure
                .hasMessageStartingWith("""
                forAll failed on frame 2 of 30 with seed 0, shrunk to 1 row:

                factory.rows(
                    RowSpec.with("amount", 0))

                | id  | amount |
                | --- | ------ |
                | 1   | 0      |
                """);
        // end snippet
    }
}
