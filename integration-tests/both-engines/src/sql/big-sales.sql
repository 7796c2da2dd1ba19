-- Stands for a production script in the tests of mutants.
CREATE TABLE ${name} USING parquet AS
SELECT *, '😀' AS mood FROM sales WHERE amount >= ${least};
