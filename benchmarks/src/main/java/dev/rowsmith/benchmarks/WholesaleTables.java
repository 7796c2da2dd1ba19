package dev.rowsmith.benchmarks;

import static dev.rowsmith.factory.Values.between;
import static dev.rowsmith.factory.Values.oneOf;
import static dev.rowsmith.factory.Values.template;

import dev.rowsmith.factory.Factory;
import dev.rowsmith.factory.Values;

/** A wholesaler's eight tables, related as those of TPC-H are. Most columns have a range or a list. */
final class WholesaleTables {
    private static final Values BALANCE = between(-1000, 10_000);
    private static final Values DAY = between("2018-01-01", "2024-12-31");

    private static final Factory REGIONS = table("regions", "region_id INT, region STRING", "region_id")
            .withDefault("region", oneOf("North", "South", "East", "West", "Islands"));
    private static final Factory COUNTRIES = table(
                    "countries", "country_id INT, country STRING, region_id INT", "country_id")
            .withForeignKey(REGIONS, "region_id")
            .withDefault("country", oneOf("Chile", "Ghana", "Italy", "Japan", "Nepal", "Spain", "Togo"));
    private static final Factory VENDORS = table(
                    "vendors",
                    "vendor_id BIGINT, name STRING, country_id INT, balance DECIMAL(12,2), note STRING",
                    "vendor_id")
            .withForeignKey(COUNTRIES, "country_id")
            .withDefault("balance", BALANCE);
    private static final Factory BUYERS = table(
                    "buyers",
                    "buyer_id BIGINT, name STRING, country_id INT, phone STRING, balance DECIMAL(12,2), sector STRING",
                    "buyer_id")
            .withForeignKey(COUNTRIES, "country_id")
            .withDefault("phone", template("##-###-####"))
            .withDefault("balance", BALANCE)
            .withDefault("sector", oneOf("farming", "health", "mining", "retail", "transport"));
    private static final Factory ITEMS = table(
                    "items",
                    "item_id BIGINT, name STRING, brand STRING, kind STRING, size INT, packing STRING",
                    "item_id")
            .withDefault("brand", oneOf("Alder", "Birch", "Cedar", "Elm", "Fir"))
            .withDefault(
                    "kind", oneOf("plain iron", "plain zinc", "coated iron", "coated zinc", "sale iron", "sale zinc"))
            .withDefault("size", between(1, 50))
            .withDefault("packing", oneOf("bag", "box", "can", "crate", "drum", "jar", "pallet"));
    private static final Factory OFFERS = table(
                    "offers", "item_id BIGINT, vendor_id BIGINT, stock INT, cost DECIMAL(12,2)", "item_id", "vendor_id")
            .withForeignKey(ITEMS, "item_id")
            .withForeignKey(VENDORS, "vendor_id")
            .withDefault("stock", between(1, 9999))
            .withDefault("cost", between(1, 1000));
    private static final Factory ORDERS = table(
                    "orders",
                    "order_id BIGINT, buyer_id BIGINT, state STRING, total DECIMAL(12,2), placed DATE, urgency INT, note STRING",
                    "order_id")
            .withForeignKey(BUYERS, "buyer_id")
            .withDefault("state", oneOf("open", "partial", "closed"))
            .withDefault("placed", DAY)
            .withDefault("urgency", between(1, 5));

    /** Its related rows fill all eight tables. */
    static final Factory LINES = table("lines", """
            order_id BIGINT, line_no INT, item_id BIGINT, vendor_id BIGINT, units DECIMAL(12,2), price DECIMAL(12,2), \
            rebate DECIMAL(12,2), tax DECIMAL(12,2), outcome STRING, billed BOOLEAN, sent DATE, promised DATE, \
            arrived DATE, handover STRING, carrier STRING""", "order_id", "line_no")
            .withForeignKey(ORDERS, "order_id")
            .withForeignKey(OFFERS, "item_id", "vendor_id")
            .withForeignKey(ITEMS, "item_id")
            .withForeignKey(VENDORS, "vendor_id")
            .withDefault("units", between(1, 50))
            .withDefault("price", between(900, 100_000))
            .withDefault("rebate", between(0, "0.10"))
            .withDefault("tax", between(0, "0.08"))
            .withDefault("outcome", oneOf("kept", "returned", "unknown"))
            .withDefault("sent", DAY)
            .withDefault("promised", DAY)
            .withDefault("arrived", DAY)
            .withDefault("handover", oneOf("door", "depot", "signed", "none"))
            .withDefault("carrier", oneOf("air", "express", "post", "rail", "road", "sea"));

    private WholesaleTables() {}

    /** No column may be null. */
    private static Factory table(String name, String columns, String... key) {
        return Factory.of(columns.replace(", ", " NOT NULL, ") + " NOT NULL")
                .named(name)
                .withKey(key);
    }
}
