package dev.rowsmith.benchmarks;

import java.util.List;

/** The code under test in {@link MutantsWork}: one query in the shape of each of TPC-H's 22, in their order. */
final class WholesaleQueries {
    static final List<String> ALL = List.of(
            """
            SELECT outcome, billed, sum(units) units, sum(price) gross, sum(price * (1 - rebate)) net,
                   sum(price * (1 - rebate) * (1 + tax)) taxed, avg(units) mean_units, avg(price) mean_price,
                   avg(rebate) mean_rebate, count(*) n
            FROM lines WHERE sent <= DATE '2024-12-01' - INTERVAL 60 DAYS
            GROUP BY outcome, billed ORDER BY outcome, billed""",
            """
            SELECT v.balance, v.name, c.country, i.item_id, i.brand
            FROM items i, vendors v, offers f, countries c, regions r
            WHERE i.item_id = f.item_id AND v.vendor_id = f.vendor_id AND i.size = 12 AND i.kind LIKE '%zinc'
              AND v.country_id = c.country_id AND c.region_id = r.region_id AND r.region = 'West'
              AND f.cost = (SELECT min(f2.cost) FROM offers f2, vendors v2, countries c2, regions r2
                            WHERE i.item_id = f2.item_id AND v2.vendor_id = f2.vendor_id
                              AND v2.country_id = c2.country_id AND c2.region_id = r2.region_id AND r2.region = 'West')
            ORDER BY v.balance DESC, c.country, v.name, i.item_id LIMIT 100""",
            """
            SELECT l.order_id, sum(price * (1 - rebate)) waiting, placed, urgency
            FROM buyers b, orders o, lines l
            WHERE sector = 'mining' AND b.buyer_id = o.buyer_id AND l.order_id = o.order_id
              AND placed < DATE '2021-05-10' AND sent > DATE '2021-05-10'
            GROUP BY l.order_id, placed, urgency ORDER BY waiting DESC, placed LIMIT 10""",
            """
            SELECT urgency, count(*) late_orders FROM orders o
            WHERE placed >= DATE '2019-04-01' AND placed < DATE '2019-04-01' + INTERVAL 3 MONTHS
              AND EXISTS (SELECT * FROM lines l WHERE l.order_id = o.order_id AND promised < arrived)
            GROUP BY urgency ORDER BY urgency""",
            """
            SELECT country, sum(price * (1 - rebate)) domestic
            FROM buyers b, orders o, lines l, vendors v, countries c, regions r
            WHERE b.buyer_id = o.buyer_id AND l.order_id = o.order_id AND l.vendor_id = v.vendor_id
              AND b.country_id = v.country_id AND v.country_id = c.country_id AND c.region_id = r.region_id
              AND region = 'East' AND placed >= DATE '2020-01-01' AND placed < DATE '2021-01-01'
            GROUP BY country ORDER BY domestic DESC""",
            """
            SELECT sum(price * rebate) given_away FROM lines
            WHERE sent >= DATE '2022-01-01' AND sent < DATE '2022-01-01' + INTERVAL 1 YEAR
              AND rebate BETWEEN 0.03 AND 0.05 AND units < 20""",
            """
            SELECT source, target, yr, sum(worth) traded
            FROM (SELECT c1.country source, c2.country target, year(sent) yr, price * (1 - rebate) worth
                  FROM vendors v, lines l, orders o, buyers b, countries c1, countries c2
                  WHERE v.vendor_id = l.vendor_id AND o.order_id = l.order_id AND b.buyer_id = o.buyer_id
                    AND v.country_id = c1.country_id AND b.country_id = c2.country_id
                    AND (c1.country = 'Italy' AND c2.country = 'Japan' OR c1.country = 'Japan' AND c2.country = 'Italy')
                    AND sent BETWEEN DATE '2021-01-01' AND DATE '2022-12-31')
            GROUP BY source, target, yr ORDER BY source, target, yr""",
            """
            SELECT yr, sum(CASE WHEN source = 'Chile' THEN worth ELSE 0 END) / sum(worth) share
            FROM (SELECT year(placed) yr, price * (1 - rebate) worth, c2.country source
                  FROM items i, vendors v, lines l, orders o, buyers b, countries c1, countries c2, regions r
                  WHERE i.item_id = l.item_id AND v.vendor_id = l.vendor_id AND l.order_id = o.order_id
                    AND o.buyer_id = b.buyer_id AND b.country_id = c1.country_id AND c1.region_id = r.region_id
                    AND region = 'South' AND v.country_id = c2.country_id
                    AND placed BETWEEN DATE '2021-01-01' AND DATE '2022-12-31' AND kind = 'coated iron')
            GROUP BY yr ORDER BY yr""",
            """
            SELECT country, yr, sum(margin) profit
            FROM (SELECT country, year(placed) yr, price * (1 - rebate) - cost * units margin
                  FROM items i, vendors v, lines l, offers f, orders o, countries c
                  WHERE v.vendor_id = l.vendor_id AND f.vendor_id = l.vendor_id AND f.item_id = l.item_id
                    AND i.item_id = l.item_id AND o.order_id = l.order_id AND v.country_id = c.country_id
                    AND i.name LIKE '%hinge%')
            GROUP BY country, yr ORDER BY country, yr DESC""",
            """
            SELECT b.buyer_id, name, sum(price * (1 - rebate)) lost, balance, country, phone
            FROM buyers b, orders o, lines l, countries c
            WHERE b.buyer_id = o.buyer_id AND l.order_id = o.order_id AND placed >= DATE '2019-10-01'
              AND placed < DATE '2020-01-01' AND outcome = 'returned' AND b.country_id = c.country_id
            GROUP BY b.buyer_id, name, balance, phone, country ORDER BY lost DESC LIMIT 20""",
            """
            SELECT item_id, sum(cost * stock) held FROM offers f, vendors v, countries c
            WHERE f.vendor_id = v.vendor_id AND v.country_id = c.country_id AND country = 'Spain'
            GROUP BY item_id
            HAVING sum(cost * stock) > (SELECT sum(cost * stock) * 0.0001 FROM offers g, vendors w, countries d
                                        WHERE g.vendor_id = w.vendor_id AND w.country_id = d.country_id
                                          AND country = 'Spain')
            ORDER BY held DESC""",
            """
            SELECT carrier, sum(CASE WHEN urgency = 1 OR urgency = 2 THEN 1 ELSE 0 END) pressing,
                   sum(CASE WHEN urgency <> 1 AND urgency <> 2 THEN 1 ELSE 0 END) others
            FROM orders o, lines l
            WHERE o.order_id = l.order_id AND carrier IN ('post', 'sea') AND promised < arrived AND sent < promised
              AND arrived >= DATE '2020-01-01' AND arrived < DATE '2021-01-01'
            GROUP BY carrier ORDER BY carrier""",
            """
            SELECT placed_orders, count(*) buyers
            FROM (SELECT b.buyer_id, count(order_id) placed_orders
                  FROM buyers b LEFT JOIN orders o ON b.buyer_id = o.buyer_id AND note NOT LIKE '%free%sample%'
                  GROUP BY b.buyer_id)
            GROUP BY placed_orders ORDER BY buyers DESC, placed_orders DESC""",
            """
            SELECT 100.00 * sum(CASE WHEN kind LIKE 'sale%' THEN price * (1 - rebate) ELSE 0 END)
                   / sum(price * (1 - rebate)) on_sale
            FROM lines l, items i
            WHERE l.item_id = i.item_id AND sent >= DATE '2021-09-01' AND sent < DATE '2021-09-01' + INTERVAL 1 MONTH""",
            """
            WITH earned AS (SELECT vendor_id, sum(price * (1 - rebate)) income FROM lines
                            WHERE sent >= DATE '2023-01-01' AND sent < DATE '2023-04-01' GROUP BY vendor_id)
            SELECT v.vendor_id, name, income FROM vendors v, earned e
            WHERE v.vendor_id = e.vendor_id AND income = (SELECT max(income) FROM earned)
            ORDER BY v.vendor_id""",
            """
            SELECT brand, kind, size, count(DISTINCT vendor_id) sources FROM offers f, items i
            WHERE i.item_id = f.item_id AND brand <> 'Elm' AND kind NOT LIKE 'coated%'
              AND size IN (2, 7, 11, 18, 25, 33, 40, 48)
              AND vendor_id NOT IN (SELECT vendor_id FROM vendors WHERE note LIKE '%often%late%')
            GROUP BY brand, kind, size ORDER BY sources DESC, brand, kind, size""",
            """
            SELECT sum(price) / 7.0 per_year FROM lines l, items i
            WHERE i.item_id = l.item_id AND brand = 'Birch' AND packing = 'crate'
              AND units < (SELECT 0.2 * avg(units) FROM lines m WHERE m.item_id = i.item_id)""",
            """
            SELECT name, b.buyer_id, o.order_id, placed, total, sum(units) units FROM buyers b, orders o, lines l
            WHERE o.order_id IN (SELECT order_id FROM lines GROUP BY order_id HAVING sum(units) > 300)
              AND b.buyer_id = o.buyer_id AND o.order_id = l.order_id
            GROUP BY name, b.buyer_id, o.order_id, placed, total ORDER BY total DESC, placed LIMIT 100""",
            """
            SELECT sum(price * (1 - rebate)) by_air FROM lines l, items i
            WHERE (i.item_id = l.item_id AND brand = 'Alder' AND packing IN ('bag', 'jar') AND units >= 2 AND units <= 12
                   AND size BETWEEN 1 AND 5 AND carrier IN ('air', 'express') AND handover = 'signed')
               OR (i.item_id = l.item_id AND brand = 'Cedar' AND packing IN ('box', 'can') AND units >= 11 AND units <= 21
                   AND size BETWEEN 1 AND 10 AND carrier IN ('air', 'express') AND handover = 'signed')
               OR (i.item_id = l.item_id AND brand = 'Fir' AND packing IN ('crate', 'drum') AND units >= 22 AND units <= 32
                   AND size BETWEEN 1 AND 15 AND carrier IN ('air', 'express') AND handover = 'signed')""",
            """
            SELECT name, balance FROM vendors v, countries c
            WHERE vendor_id IN (SELECT vendor_id FROM offers f
                                WHERE item_id IN (SELECT item_id FROM items WHERE name LIKE 'brass%')
                                  AND stock > (SELECT 0.5 * sum(units) FROM lines l
                                               WHERE l.item_id = f.item_id AND l.vendor_id = f.vendor_id
                                                 AND sent >= DATE '2020-01-01' AND sent < DATE '2021-01-01'))
              AND v.country_id = c.country_id AND country = 'Ghana'
            ORDER BY name""",
            """
            SELECT name, count(*) holdups FROM vendors v, lines l1, orders o, countries c
            WHERE v.vendor_id = l1.vendor_id AND o.order_id = l1.order_id AND state = 'closed'
              AND l1.arrived > l1.promised
              AND EXISTS (SELECT * FROM lines l2 WHERE l2.order_id = l1.order_id AND l2.vendor_id <> l1.vendor_id)
              AND NOT EXISTS (SELECT * FROM lines l3 WHERE l3.order_id = l1.order_id AND l3.vendor_id <> l1.vendor_id
                                                       AND l3.arrived > l3.promised)
              AND v.country_id = c.country_id AND country = 'Nepal'
            GROUP BY name ORDER BY holdups DESC, name LIMIT 100""",
            """
            SELECT prefix, count(*) idle_buyers, sum(balance) unspent
            FROM (SELECT substring(phone, 1, 2) prefix, balance FROM buyers b
                  WHERE substring(phone, 1, 2) IN ('12', '19', '24', '27', '31', '33', '35')
                    AND balance > (SELECT avg(balance) FROM buyers
                                   WHERE balance > 0.00 AND substring(phone, 1, 2) IN ('12', '19', '24', '27', '31', '33', '35'))
                    AND NOT EXISTS (SELECT * FROM orders o WHERE o.buyer_id = b.buyer_id))
            GROUP BY prefix ORDER BY prefix""");

    private WholesaleQueries() {}
}
