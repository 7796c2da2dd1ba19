WITH sold AS (
  -- The shop sends an order again if it is not sure that it arrived.
  SELECT DISTINCT order_id, customer_id, amount
  FROM orders
  WHERE status <> 'CANCELLED' AND to_date(ordered_at) = date_sub(current_date(), 1)
),
by_country AS (
  SELECT date_sub(current_date(), 1) AS day, country, sum(amount) AS revenue, current_timestamp() AS loaded_at
  FROM sold LEFT JOIN prod.silver.customers c ON sold.customer_id = c.customer_id AND c.is_current
  GROUP BY country
)
MERGE INTO prod.gold.daily_revenue old
USING by_country new ON old.day = new.day AND old.country <=> new.country
WHEN MATCHED AND old.revenue <> new.revenue THEN UPDATE SET *
WHEN NOT MATCHED THEN INSERT *
