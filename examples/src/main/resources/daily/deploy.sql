-- Run once for each environment; the job itself creates nothing.
CREATE SCHEMA IF NOT EXISTS ${catalog}.gold;

CREATE TABLE IF NOT EXISTS ${catalog}.gold.daily_revenue (
  day       DATE NOT NULL,
  country   STRING,
  revenue   DECIMAL(22, 2) COMMENT 'In euros; cancelled orders do not count',
  loaded_at TIMESTAMP NOT NULL
) USING delta;
