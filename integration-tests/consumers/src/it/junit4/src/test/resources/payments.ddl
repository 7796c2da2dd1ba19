id BIGINT NOT NULL,
amount DECIMAL(18,2),
paid_on DATE
